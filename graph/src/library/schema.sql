-- Format 1. A released format never changes: a later one adds a migration.

CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- A work's description is that of its latest document.
CREATE TABLE works (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    title TEXT,
    date TEXT,
    cited_by INTEGER NOT NULL DEFAULT 0,
    court TEXT
);
CREATE INDEX works_by_citations ON works (cited_by DESC, identity);
CREATE INDEX works_by_date ON works (date DESC, identity);

-- One expression of a work. `version` is an ISO date or empty, and `metadata` is JSON.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    work INTEGER NOT NULL,
    language TEXT NOT NULL,
    version TEXT NOT NULL,
    metadata TEXT NOT NULL,
    place TEXT,
    source_name TEXT NOT NULL,
    fingerprint BLOB NOT NULL,
    documents_in_unit INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    linked INTEGER NOT NULL DEFAULT 0,
    ambiguous INTEGER NOT NULL DEFAULT 0,
    UNIQUE (work, version, language)
);
CREATE INDEX documents_by_fingerprint ON documents (fingerprint);

-- A document's words are in these two tables alone, each value a Zstandard frame. All but the text is JSON.
CREATE TABLE contents (
    document INTEGER PRIMARY KEY,
    mentions BLOB NOT NULL,
    text BLOB NOT NULL,
    parts BLOB NOT NULL,
    frames BLOB NOT NULL
);
CREATE TABLE originals (document INTEGER PRIMARY KEY, bytes BLOB NOT NULL);

-- What can be cited.
CREATE TABLE keys (key TEXT, work INTEGER, PRIMARY KEY (key, work)) WITHOUT ROWID;
CREATE INDEX keys_by_work ON keys (work);
CREATE TABLE provisions (
    work INTEGER,
    path TEXT,
    document INTEGER,
    position INTEGER NOT NULL,
    PRIMARY KEY (work, path, document)
) WITHOUT ROWID;

-- The courts that each document comes from or names.
CREATE TABLE courts (key TEXT, document INTEGER, PRIMARY KEY (key, document)) WITHOUT ROWID;

-- An editor's corrections, as JSON. They belong to an expression, so they outlast its document.
CREATE TABLE corrections (id INTEGER PRIMARY KEY, work INTEGER, language TEXT, version TEXT, correction TEXT NOT NULL);
CREATE INDEX corrections_by_work ON corrections (work);

-- The keys that each document cites, held or not, so that a work that arrives finds those who wait for it.
CREATE TABLE cited_keys (key TEXT, document INTEGER, PRIMARY KEY (key, document)) WITHOUT ROWID;
CREATE TABLE relink_queue (document INTEGER PRIMARY KEY);

-- Where a mention leads: a row for each provision of a range, or for each candidate if it is ambiguous.
-- `expression` is the version that is meant, or empty.
CREATE TABLE links (
    document INTEGER,
    mention INTEGER,
    position INTEGER,
    work INTEGER NOT NULL,
    path TEXT NOT NULL,
    expression TEXT NOT NULL,
    is_ambiguous INTEGER NOT NULL,
    is_appealed INTEGER NOT NULL,
    PRIMARY KEY (document, mention, position)
) WITHOUT ROWID;
CREATE TABLE citations (cited INTEGER, citing INTEGER, PRIMARY KEY (cited, citing)) WITHOUT ROWID;
CREATE INDEX citations_by_citing ON citations (citing);

-- The user's own RDF: the files, and what each puts in each named graph, as N-Quads in a Zstandard frame.
CREATE TABLE rdf_files (identity TEXT PRIMARY KEY, place TEXT, fingerprint BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE user_graphs (graph TEXT, file TEXT, quads BLOB NOT NULL, PRIMARY KEY (graph, file));

-- Whose triples changed: a work's, an expression's, a named graph's as <IRI>, or with no owner all of them.
-- The stamp tells this library's history from that of a copy.
CREATE TABLE changes (number INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT, stamp INTEGER NOT NULL DEFAULT (random()));
