-- A bitext is stored as it was imported and never changes. A talk is one version of it:
-- the bitext with the log replayed, from the first entry to the talk's head.
CREATE TABLE bitexts (
    id TEXT PRIMARY KEY,
    speech TEXT NOT NULL,          -- a digest of the source, which its interpretations share
    interpretation TEXT NOT NULL,  -- a digest of the target
    method TEXT NOT NULL,          -- what made the starting alignment
    version TEXT NOT NULL,         -- of the program that imported it
    imported TEXT NOT NULL,
    json TEXT NOT NULL
);

CREATE TABLE talks (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    bitext TEXT NOT NULL REFERENCES bitexts,
    lineage TEXT NOT NULL,         -- shared by copies that were handed out, so that a merge finds them again
    head TEXT REFERENCES log,
    rows INTEGER NOT NULL,         -- this and the next follow from the log, and spare the talk list a replay
    confirmed INTEGER NOT NULL,
    place TEXT NOT NULL DEFAULT '[0, 0, 0]'  -- the cursor: row, side, line
);

CREATE TABLE log (
    id TEXT PRIMARY KEY,
    bitext TEXT NOT NULL REFERENCES bitexts,
    parent TEXT REFERENCES log,    -- the talk's head before this entry
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,            -- ISO 8601, UTC
    kind TEXT NOT NULL,
    added INTEGER NOT NULL,
    moved INTEGER NOT NULL,
    automatic INTEGER NOT NULL,
    pins INTEGER NOT NULL,
    sentences INTEGER NOT NULL,    -- how many a transcript edit, a label or a note touched
    refers TEXT REFERENCES log,    -- the entry that an undo or a redo acts on
    change TEXT                    -- JSON, for all other kinds
);
CREATE INDEX log_by_bitext ON log (bitext);
CREATE TRIGGER log_keeps_values BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_keeps_entries BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- Verdicts on word pairs, statuses and the like. A decision holds until another replaces it.
CREATE TABLE decisions (
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,         -- JSON, as are the next two
    value TEXT NOT NULL,
    replaces TEXT NOT NULL,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (id, subject)      -- a merge can give one decision to two versions of a talk
);
CREATE INDEX decisions_by_subject ON decisions (kind, subject);

CREATE TABLE listening (
    id TEXT PRIMARY KEY,
    talk TEXT NOT NULL,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,            -- when it stopped
    seconds REAL NOT NULL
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
