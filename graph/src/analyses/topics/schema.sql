-- The tables of topics, new in format 2.

-- One model a language. `report` is JSON.
CREATE TABLE topic_models (language TEXT PRIMARY KEY, report TEXT NOT NULL, model BLOB NOT NULL);

-- A model's terms, and how many weighed documents have each, as JSON in a Zstandard frame.
CREATE TABLE topic_lexicons (language TEXT PRIMARY KEY, lexicon BLOB NOT NULL);

-- `words` is JSON.
CREATE TABLE topics (
    language TEXT,
    number INTEGER,
    label TEXT NOT NULL,
    editor_label TEXT,
    share REAL NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (language, number)
) WITHOUT ROWID;

-- The document that was weighed for a work in a language. `terms` has the 16-bit id of each term that it has.
CREATE TABLE topic_documents (
    work INTEGER,
    language TEXT,
    document INTEGER NOT NULL,
    is_learned INTEGER NOT NULL,
    terms BLOB NOT NULL,
    PRIMARY KEY (work, language)
);

-- `start` and `end` are the code points of the passage that has most of the topic.
CREATE TABLE topic_weights (
    work INTEGER,
    language TEXT,
    topic INTEGER,
    weight REAL NOT NULL,
    is_main INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (work, language, topic)
) WITHOUT ROWID;
CREATE INDEX topic_weights_by_topic ON topic_weights (language, topic, weight, is_main);
