"""Simulated players pronounce words like this, in the International Phonetic Alphabet."""

from collections.abc import Mapping

# The words of the shipped editions: the usual way first, then other accents.
SHIPPED: Mapping[str, tuple[str, ...]] = {
    "taco": ("tˈɑːkoʊ", "tˈækəʊ", "tˈakəʊ", "tˈɑːkəʊ", "tˈɑkO", "tˈakQ", "tˈakʊ", "tˈako"),
    "cat": ("kˈæt", "kˈat", "kˈæt", "kˈat", "kˈæːt", "kˈæʔ", "kˈɛt"),
    "goat": ("ɡˈoʊt", "ɡˈəʊt", "ɡˈOt", "ɡˈQt", "ɡˈoːt"),
    "cheese": ("tʃˈiːz", "ʧˈiz", "ʧˈiːz", "tʃˈis"),
    "pizza": ("pˈiːtsə", "pˈitsə", "pˈiːtsɐ", "pˈitsɐ", "pˈɪtsa", "pˈiʦa"),
    "gato": ("ɡˈatʊ", "ɡˈatu", "ɡˈato"),
    "cabra": ("kˈabɾɐ", "kˈabræ", "kˈaβɾɐ", "kˈabɾa"),
    "queijo": ("kˈeɪʒʊ", "kˈeʒu", "kˈɐjʒu", "kˈAʒʊ"),
    "katze": ("kˈatsə", "kˈaʦə", "kˈatsɛ"),
    "ziege": ("tsˈiːɡə", "ʦˈiːɡə", "tsˈiːɡɛ"),
    "käse": ("kˈɛːzə", "kˈeːzə", "kˈɛːsɛ"),
    "santa": ("sˈæntə", "sˈantɐ", "sˈænə"),
    "cookie": ("kˈʊki", "kˈʊkiː"),
    "elf": ("ˈɛlf",),
    "candy": ("kˈændi", "kˈandi"),
    "snowman": ("snˈoʊmæn", "snˈəʊman", "snˈOmən"),
}
# Chants that a table might make up, to measure enrolment. No network learns these words.
MADE_UP: Mapping[str, Mapping[str, str]] = {
    "fr": {
        "crêpe": "kʁˈɛp", "chat": "ʃˈa", "chèvre": "ʃˈɛvʁ", "fromage": "fʁomˈaʒ",
        "baguette": "baɡˈɛt",
    },
    "es": {
        "churro": "tʃˈuro", "perro": "pˈero", "oveja": "oβˈexa", "leche": "lˈetʃe",
        "paella": "paˈeʎa",
    },
    "vi": {"phở": "fˈəː", "mèo": "mˈɛw", "dê": "zˈe", "bánh": "bˈaɲ", "xôi": "sˈoj"},
    "en": {
        "waffle": "wˈɑːfəl", "duck": "dˈʌk", "llama": "lˈɑːmə", "jam": "dʒˈæm",
        "noodle": "nˈuːdəl",
    },
}  # fmt: skip
# What players blurt out between turns.
BLURTED: Mapping[str, str] = {
    "okay": "oʊkˈeɪ", "wait": "wˈeɪt", "no": "nˈoʊ", "go": "ɡˈoʊ", "what": "wˈʌt", "oops": "ˈʊps",
    "sorry": "sˈɑːɹi", "yes": "jˈɛs", "please": "plˈiːz", "that": "ðˈæt",
}  # fmt: skip
# What players shout at a special card.
SHOUTED: Mapping[str, str] = {
    "gorilla": "ɡəɹˈɪlə",
    "groundhog": "ɡɹˈaʊndhɑːɡ",
    "narwhal": "nˈɑːɹwɑːl",
}
# The special cards of other boxes, and the usual three in Portuguese and German.
OTHER_SPECIALS: Mapping[str, str] = {
    "moose": "mˈuːs", "panda": "pˈændə", "flapjack": "flˈæpdʒæk", "sea lion": "sˈiː lˌaɪən",
    "gorila": "ɡoɾˈilɐ", "marmota": "maɾmˈɔtɐ", "narval": "naɾvˈaw",
    "murmeltier": "mˈʊɾməltˌiːɐ", "narwal": "nˈaːɾvaːl",
}  # fmt: skip
PRONUNCIATIONS: Mapping[str, tuple[str, ...]] = {
    **SHIPPED,
    **{word: (sounds,) for chant in (*MADE_UP.values(), BLURTED) for word, sounds in chant.items()},
    **{word: (sounds,) for word, sounds in {**SHOUTED, **OTHER_SPECIALS}.items()},
}
