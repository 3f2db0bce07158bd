-- The tables of bills, new in format 2.

-- `legislature` is empty if none is stated. `trace` is JSON without words, and `period` and `introduced` are its own.
CREATE TABLE bills (
    work INTEGER PRIMARY KEY,
    legislature TEXT NOT NULL,
    is_pending INTEGER NOT NULL,
    became TEXT,
    trace TEXT NOT NULL,
    period INTEGER NOT NULL,
    introduced TEXT
);
CREATE INDEX bills_by_period ON bills (period, legislature, introduced);
CREATE INDEX pending_bills ON bills (legislature) WHERE is_pending;
CREATE INDEX bills_by_act ON bills (became) WHERE became IS NOT NULL;

-- Bills that share a key may bear on each other's forecasts.
CREATE TABLE bill_keys (key INTEGER, work INTEGER, PRIMARY KEY (key, work)) WITHOUT ROWID;

-- `act` is the identity of the held act, if there is one. `mention` is the name of the first mention that amends it.
CREATE TABLE amendments (bill INTEGER, key TEXT, act TEXT, mention TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (bill, key));
CREATE INDEX amendments_by_act ON amendments (act) WHERE act IS NOT NULL;

-- `forecast` is JSON.
CREATE TABLE forecasts (work INTEGER PRIMARY KEY, model TEXT NOT NULL, probability REAL NOT NULL, forecast TEXT NOT NULL);
CREATE INDEX forecasts_by_model ON forecasts (model, probability);

-- The user's model for a legislature, and each shipped one that has forecasts, which has no `bytes`. `card` is JSON.
CREATE TABLE forecast_models (key TEXT PRIMARY KEY, legislature TEXT NOT NULL, card TEXT NOT NULL, bytes BLOB);

INSERT OR IGNORE INTO analysis_queue SELECT id FROM works WHERE kind = 'bill';
