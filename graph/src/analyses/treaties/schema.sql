-- The tables of treaties, new in format 2.

-- A treaty in one language: its first version. `parties` and `profile` are JSON. `similarities` has four bytes of
-- document id and four of similarity for each treaty in the language that was analysed before it or with it.
CREATE TABLE treaties (
    document INTEGER PRIMARY KEY,
    work INTEGER NOT NULL,
    language TEXT NOT NULL,
    date TEXT,
    parties TEXT NOT NULL,
    profile TEXT,
    similarities BLOB
);
CREATE INDEX treaties_by_work ON treaties (work);

-- `issues` has ids with spaces between them. `earlier` is the closest earlier clause, and `earliest` the first of the
-- family. A clause is stale until it has been compared with all earlier ones.
CREATE TABLE clauses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL,
    path TEXT NOT NULL,
    number TEXT,
    heading TEXT,
    chapter TEXT,
    is_investment INTEGER NOT NULL,
    issues TEXT NOT NULL,
    earlier INTEGER,
    similarity REAL,
    earliest INTEGER,
    is_stale INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX clauses_by_document ON clauses (document);
CREATE INDEX clauses_by_earlier ON clauses (earlier);
CREATE INDEX clauses_by_earliest ON clauses (earliest);
CREATE TABLE clause_texts (clause INTEGER PRIMARY KEY, text TEXT NOT NULL);

-- A party's treaties in one language, and their mean similarity to each other.
CREATE TABLE parties (
    code TEXT,
    language TEXT,
    name TEXT NOT NULL,
    treaties INTEGER NOT NULL,
    consistency REAL,
    PRIMARY KEY (code, language)
) WITHOUT ROWID;

-- The languages in which a treaty came or went since their lineage was traced.
CREATE TABLE lineage_queue (language TEXT PRIMARY KEY) WITHOUT ROWID;

INSERT OR IGNORE INTO analysis_queue SELECT id FROM works WHERE kind = 'treaty';
