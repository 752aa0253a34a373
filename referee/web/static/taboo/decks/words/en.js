// The referee sends its own English with each message. These are plainer, for a parent.

export default {
  "deck.how_to_write":
    "Write one card in each row, with the word to guess first, such as: apple, red, fruit, tree",
  "deck.add_a_header": "Give the columns headings, such as: word, forbidden 1, forbidden 2",
  "deck.kind.pointer": "only a link to a file that was not downloaded",
  "deck.zip": "this is a zip file. Unpack it, and choose the deck that is in it.",
  "deck.unit.as_json": "MB when saved",
  "deck.unit.values": "entries",
  "deck.unit.elements": "pieces",
  "deck.too_deep": "this has too many lists inside lists. Save the cards as one plain list.",
  "deck.guessed_letters":
    "{place} was saved in an old way, so I had to guess its letters. If {text} is wrong, save the file as XLSX or “CSV UTF-8”.",
  "deck.code_or_bracket":
    "{entry} looks like part of a program, or has a stray bracket. {how_to_write}",
  "deck.code": "{entry} looks like part of a program. {how_to_write}",
  "deck.labels": "from {card} on, the words to guess look like labels. {add_a_header}",
  "deck.left_out.no_target": "{entry} is left out: it has no word to guess.",
  "deck.unnamed_targets": "I cannot tell which column has the words to guess. {add_a_header}",
  "deck.missing_targets": "from {place} on, the words to guess are missing. Fill them in.",
  "deck.rival_targets": "{one} and {other} could each hold the words to guess. {keep_one}",
  "deck.maybe_remarks":
    "{column} may hold words to guess, forbidden words or remarks. {add_a_header}",
  "deck.card_a_column": "{place} is taken for the words to guess, with one card in each column.",
  "deck.no_own_target": "{place} has forbidden words, but no word to guess. Add one.",
  "deck.entities": "this is no ordinary spreadsheet. {save_as}",
  "deck.left_out.sheet":
    "{place} is left out. If it holds cards, give it the headings: word, forbidden.",
  "deck.json.loose":
    "line {number} is not written as a JSON file of over 1 MB must be. Take out any comments, and put each name in quotes.",
};
