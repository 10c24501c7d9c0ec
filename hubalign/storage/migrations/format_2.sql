-- Project format 2. Times are ISO 8601, in UTC.

-- One row: the project's identity and settings.
CREATE TABLE project (
    id TEXT NOT NULL,
    last_version TEXT,             -- the one to reopen
    idle_seconds REAL,             -- how much of a gap between signs of work counts; NULL for the default
    weights BLOB                   -- the aligner's, if it has been trained on this project
);

-- A speaker's transcript. It keeps its id when its text is corrected.
CREATE TABLE speeches (
    id TEXT PRIMARY KEY,
    letters INTEGER NOT NULL,      -- the next three let an import recognise the speech
    opening TEXT NOT NULL,
    wording TEXT NOT NULL          -- without white space
);
CREATE INDEX speeches_by_length ON speeches (letters);

-- One rendition of a speech. Bitexts, the log and recordings always have the sides as they were imported.
CREATE TABLE talks (
    id TEXT PRIMARY KEY,
    speech TEXT NOT NULL REFERENCES speeches,
    swapped_speech TEXT REFERENCES speeches  -- its speech while its sides are swapped
);
CREATE INDEX talks_by_speech ON talks (speech);
CREATE INDEX talks_by_swapped_speech ON talks (swapped_speech);

-- Both transcripts and the starting alignment, as imported. They never change.
CREATE TABLE bitexts (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,            -- what the import called it, before any numbering or renaming
    method TEXT NOT NULL,          -- what made the starting alignment
    program_version TEXT NOT NULL,
    imported TEXT NOT NULL,
    json TEXT NOT NULL
);
CREATE INDEX bitexts_by_name ON bitexts (name);

-- A line of work on a talk: a bitext with the log replayed, from the first entry to the head.
CREATE TABLE versions (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    talk TEXT NOT NULL REFERENCES talks,
    bitext TEXT NOT NULL REFERENCES bitexts,
    lineage TEXT NOT NULL,         -- shared by copies that were handed out, so that a merge finds them again
    head TEXT REFERENCES log,
    rows INTEGER NOT NULL,         -- this and the next five follow from the log, and spare the talk list a replay
    confirmed INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    state TEXT NOT NULL,           -- the last edit that stands, which a status describes; empty if there is none
    started INTEGER NOT NULL,
    settled INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    cursor_row INTEGER NOT NULL DEFAULT 0,
    cursor_side INTEGER NOT NULL DEFAULT 0,
    cursor_line INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX versions_by_name ON versions (name) WHERE NOT removed;
CREATE INDEX versions_by_talk ON versions (talk);
CREATE INDEX versions_by_bitext ON versions (bitext);

CREATE TABLE log (
    id TEXT PRIMARY KEY,
    bitext TEXT NOT NULL REFERENCES bitexts,
    parent TEXT REFERENCES log,    -- the version's head before this entry
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    added INTEGER NOT NULL,
    moved INTEGER NOT NULL,
    automatic INTEGER NOT NULL,
    pins INTEGER NOT NULL,
    sentences INTEGER NOT NULL,    -- how many a transcript edit, a label or a note touched
    refers TEXT REFERENCES log,    -- the entry that an undo or a redo acts on
    change TEXT,                   -- JSON, for all other kinds
    correction TEXT REFERENCES corrections,
    shared INTEGER NOT NULL        -- whether it only passes on a correction that was made elsewhere
);
CREATE TRIGGER log_keeps_values BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_keeps_entries BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- Changes to a transcript that other versions share, kept for those that are handed out or not yet imported.
CREATE TABLE corrections (
    id TEXT PRIMARY KEY,
    speech TEXT NOT NULL REFERENCES speeches,
    talk TEXT NOT NULL,            -- where it was made
    sequence INTEGER NOT NULL,     -- above that of every correction of the speech that its author had seen
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    json TEXT NOT NULL
);
CREATE INDEX corrections_by_speech ON corrections (speech, sequence);

-- Verdicts on word pairs, statuses, metadata and the like. A decision holds until another replaces it.
CREATE TABLE decisions (
    id TEXT NOT NULL,
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,         -- JSON, as are the next two
    value TEXT NOT NULL,
    replaces TEXT NOT NULL,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (id, subject)      -- a merge can give one decision to two versions of a talk
);
CREATE INDEX decisions_by_subject ON decisions (topic, subject);

-- Work that leaves no entry in the log.
CREATE TABLE activity (
    id TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    annotator TEXT NOT NULL,
    time TEXT NOT NULL,            -- when it stopped
    seconds REAL NOT NULL,
    kind TEXT NOT NULL             -- listening or reading
);

-- A version's own recording holds before its talk's, and that before its speech's.
CREATE TABLE recordings (
    owner TEXT NOT NULL,           -- the id of a speech, a talk or a version
    side INTEGER NOT NULL,
    path TEXT,                     -- NULL once it has been taken off, so that a merge does not bring it back
    relative_path TEXT,            -- from the project's folder
    channel INTEGER,
    clock_offset REAL NOT NULL,
    track INTEGER NOT NULL,
    PRIMARY KEY (owner, side)
);

-- The files that were read into the project, which no output may replace.
CREATE TABLE source_files (
    path TEXT PRIMARY KEY
);

-- Extra monolingual text for the extractor, a sentence a line.
CREATE TABLE texts (
    id TEXT PRIMARY KEY,           -- a digest of the text
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    lines TEXT NOT NULL
);

-- What the extractor last found, so that it shows at once.
CREATE TABLE suggestions (
    rank INTEGER PRIMARY KEY,
    json TEXT NOT NULL
);
