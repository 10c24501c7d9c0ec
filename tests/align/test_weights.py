import io

import numpy as np

from hubalign.align import Knowledge, align, weights


def format_1_file(network, output_scale=1.0):
    """The `timed` network, laid out as a project of format 1 stores it."""
    rows = {part: [name.startswith(f"{part}:") for name in network.names] for part in ("link", "upper", "lower")}
    bare = np.array([name.partition(":")[2] for name in network.names])
    arrays = {part: network.hidden[chosen] for part, chosen in rows.items()}
    arrays |= {"link_features": bare[rows["link"]], "cut_features": bare[rows["upper"]]}
    arrays |= {"bias": network.bias, "output": network.output * np.float32(output_scale)}
    file = io.BytesIO()
    np.savez_compressed(file, **{f"timed/{key}": value for key, value in arrays.items()})
    return file.getvalue()


def test_weights_from_a_project_of_format_1_are_read_and_used(demo):
    builtin = weights.builtin()
    same, weaker = (weights.from_bytes(format_1_file(builtin["timed"], scale)) for scale in (1, 0.1))
    assert same["timed"].reads_like(builtin["timed"])
    assert align(demo, knowledge=Knowledge(weights=builtin | same)) == align(demo)
    assert align(demo, knowledge=Knowledge(weights=builtin | weaker)) != align(demo)


def test_saved_weights_align_as_they_did(demo):
    loaded = weights.from_bytes(weights.to_bytes(weights.builtin()))
    assert align(demo, knowledge=Knowledge(weights=loaded)) == align(demo)
