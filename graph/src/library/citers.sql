-- Who cites what, in the order of cited-by lists. New in format 2.

-- A row for each document that cites another work (with an empty path), one of its provisions, or something inside
-- that provision. `date` is the citing work's or empty, and the bytes from `start` to `end` are the first such mention.
CREATE TABLE citers (
    cited INTEGER,
    path TEXT,
    date TEXT,
    citing INTEGER,
    document INTEGER,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (cited, path, date, citing, document)
) WITHOUT ROWID;
CREATE INDEX citers_by_document ON citers (document);

CREATE TRIGGER citers_follow_dates AFTER UPDATE OF date ON works WHEN old.date IS NOT new.date BEGIN
    UPDATE citers SET date = coalesce(new.date, '') WHERE document IN (SELECT id FROM documents WHERE work = new.id);
END;

-- The keys that lead to no held work, and how many works cite each.
CREATE TABLE unresolved (work INTEGER, key TEXT, document INTEGER, PRIMARY KEY (work, key, document)) WITHOUT ROWID;
CREATE TABLE missing (key TEXT PRIMARY KEY, cited_by INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE most_missed (rank INTEGER PRIMARY KEY, key TEXT NOT NULL, cited_by INTEGER NOT NULL);

CREATE TRIGGER count_missing BEFORE INSERT ON unresolved
WHEN NOT EXISTS (SELECT 1 FROM unresolved WHERE work = new.work AND key = new.key) BEGIN
    INSERT INTO missing VALUES (new.key, 1) ON CONFLICT DO UPDATE SET cited_by = cited_by + 1;
END;
CREATE TRIGGER discount_missing AFTER DELETE ON unresolved
WHEN NOT EXISTS (SELECT 1 FROM unresolved WHERE work = old.work AND key = old.key) BEGIN
    UPDATE missing SET cited_by = cited_by - 1 WHERE key = old.key;
    DELETE FROM missing WHERE key = old.key AND cited_by = 0;
END;

CREATE TRIGGER citers_follow_documents AFTER DELETE ON documents BEGIN
    DELETE FROM citers WHERE document = old.id;
    DELETE FROM unresolved WHERE work = old.work AND document = old.id;
END;

-- Linking fills these tables.
INSERT OR IGNORE INTO relink_queue SELECT id FROM documents;
