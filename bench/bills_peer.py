"""scikit-learn's TF-IDF with logistic regression, from raw records: train FILE MODEL, or predict FILE MODEL."""

import json
import pickle
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

task, records, model = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
with records.open() as lines:
    bills = [json.loads(line) for line in lines]
texts = [f"{bill['title']}\n{bill['text'] or ''}" for bill in bills]
if task == "train":
    pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True, min_df=2), LogisticRegression(max_iter=1000))
    model.write_bytes(pickle.dumps(pipeline.fit(texts, [bill["outcome"] for bill in bills])))
else:
    pipeline = pickle.loads(model.read_bytes())
    for bill, shares in zip(bills, pipeline.predict_proba(texts), strict=True):
        print(json.dumps({"id": bill["id"], "probabilities": dict(zip(pipeline.classes_, shares, strict=True))}))
