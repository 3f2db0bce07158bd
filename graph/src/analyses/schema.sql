-- The works that arrived, changed or left since the corpus analyses last ran. New in format 2.
CREATE TABLE analysis_queue (work INTEGER PRIMARY KEY);
