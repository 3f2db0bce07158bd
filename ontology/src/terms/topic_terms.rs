//! Our terms for topics.

vocabulary!(topics, "https://w3id.org/jurigraph/ontology#", {
    TOPIC_CLASS = "Topic",
    TOPIC_MODEL = "TopicModel",
    TOPIC_WEIGHT = "TopicWeight",
    TOPIC_WORD = "TopicWord",
    COHERENCE = "coherence",
    CORPUS_SHARE = "corpusShare",
    DIVERSITY = "diversity",
    INFERENCE_METHOD = "inferenceMethod",
    LABEL_ORIGIN = "labelOrigin",
    OF_TOPIC = "ofTopic",
    PERPLEXITY = "perplexity",
    RANDOM_SEED = "randomSeed",
    TOPIC = "topic",
    TOP_WORDS = "topWords",
    WEIGHED_TEXT = "weighedText",
    WEIGHT = "weight",
    WORD_PROBABILITY = "wordProbability",
    WORD_RANK = "wordRank",
});
