from collections import Counter

from core.labels.plurals import is_counted_in_text, is_counted_keyword


def test_keywords_are_counted_only_if_they_are_made_things():
    keywords = ["shipwreck", "heat pump", "pottery", "architecture", "agency", "glass", "equipment"]
    assert list(filter(is_counted_keyword, keywords)) == ["shipwreck", "heat pump"]


def test_count_nouns_in_text():
    counted = ["pension", "album", "knowledge graph"]
    others = ["football", "police", "salt", "broadcasting", "climate change", "domain adaptation"]
    assert [name for name in counted + others if is_counted_in_text(name, Counter())] == counted


def test_the_corpus_can_show_that_a_word_is_counted():
    assert not is_counted_in_text("embedding", Counter(embedding=5))
    assert is_counted_in_text("embedding", Counter(embedding=5, embeddings=4))


def test_a_coinage_takes_only_a_plural_that_the_corpus_has():
    endings = Counter(autoencoder=9, autoencoders=1, flaskor=9)
    names = ["variational autoencoder", "flaskor", "gridpainter"]
    assert [name for name in names if is_counted_in_text(name, endings)] == ["variational autoencoder"]


def test_no_regular_plural_is_coined_for_an_irregular_noun():
    keywords = ["graffiti", "bookshelf", "pocketknife", "fieldwork", "kiln", "roof"]
    assert list(filter(is_counted_keyword, keywords)) == ["kiln", "roof"]
