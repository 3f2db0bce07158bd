-- Format 2: takedowns, what each document was made with, and harvests.

-- What was taken down, and must not come back. `remover` is `operator` or `publisher`.
CREATE TABLE removals (identity TEXT PRIMARY KEY, remover TEXT NOT NULL, removed_at INTEGER NOT NULL) WITHOUT ROWID;
-- What a removed work is recognised by: its keys, but for those that spell its title, and hashes of its texts.
CREATE TABLE removed_keys (key TEXT, identity TEXT, PRIMARY KEY (key, identity)) WITHOUT ROWID;

-- The versions and options that made a document, as JSON, and the tables and models that those name by hash.
-- A document of format 1 has no recipe.
CREATE TABLE recipes (id INTEGER PRIMARY KEY, recipe TEXT NOT NULL UNIQUE);
CREATE TABLE recipe_files (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
ALTER TABLE documents ADD COLUMN recipe INTEGER;

-- How far each harvest has come, and the state in which it last saw each of the publisher's files.
-- `retry` is the entry, as JSON, of a file that could not be had.
CREATE TABLE harvests (name TEXT PRIMARY KEY, cursor TEXT, completed_at INTEGER) WITHOUT ROWID;
CREATE TABLE harvested (source TEXT, file TEXT, stamp TEXT NOT NULL, retry TEXT, PRIMARY KEY (source, file)) WITHOUT ROWID;
CREATE INDEX harvested_to_retry ON harvested (source) WHERE retry IS NOT NULL;
