-- A talk is stored as it was imported and never changes. What an annotator sees is that
-- bitext with the log replayed, from the first entry to the talk's head.
CREATE TABLE talks (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    speech TEXT NOT NULL,          -- a digest of the source, which its interpretations share
    interpretation TEXT NOT NULL,  -- a digest of the target
    method TEXT NOT NULL,          -- what made the starting alignment
    version TEXT NOT NULL,         -- of the program that imported it
    imported TEXT NOT NULL,
    head TEXT REFERENCES log,
    rows INTEGER NOT NULL,         -- this and the next follow from the log, and spare the talk list a replay
    confirmed INTEGER NOT NULL,
    place TEXT NOT NULL DEFAULT '[0, 0, 0]'  -- the cursor: row, side, line
);

CREATE TABLE bitexts (
    talk TEXT PRIMARY KEY REFERENCES talks,
    json TEXT NOT NULL
);

CREATE TABLE log (
    id TEXT PRIMARY KEY,
    talk TEXT NOT NULL REFERENCES talks,
    parent TEXT REFERENCES log,    -- the talk's head before this entry
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,            -- ISO 8601, UTC
    kind TEXT NOT NULL,
    added INTEGER NOT NULL,
    moved INTEGER NOT NULL,
    automatic INTEGER NOT NULL,
    refers TEXT REFERENCES log,    -- the entry that an undo or a redo acts on
    change TEXT                    -- JSON, for all other kinds
);
CREATE INDEX log_by_talk ON log (talk);
CREATE TRIGGER log_keeps_values BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_keeps_entries BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- The last decision on a pair holds.
CREATE TABLE decisions (
    id TEXT PRIMARY KEY,
    first_language TEXT NOT NULL,
    first TEXT NOT NULL,
    second_language TEXT NOT NULL,
    second TEXT NOT NULL,
    verdict TEXT NOT NULL,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL
);

-- Extra monolingual text for the extractor, a sentence a line.
CREATE TABLE texts (
    id TEXT PRIMARY KEY,           -- a digest of the text
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    lines TEXT NOT NULL
);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    json TEXT NOT NULL
);
