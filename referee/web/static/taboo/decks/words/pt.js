export default {
  "deck.row": "linha {number}",
  "deck.line": "linha {number}",
  "deck.item": "item {number}",
  "deck.column": "coluna {letter}",
  "deck.sheet": "aba “{title}”",
  "deck.the_card": "a carta",

  "deck.how_to_write":
    "Escreva uma carta por linha, começando pela palavra a adivinhar, assim: maçã, vermelha, fruta, árvore",
  "deck.add_a_header": "Dê títulos às colunas, assim: palavra, proibida 1, proibida 2",
  "deck.keep_one": "Fique com uma coluna, e apague a outra ou dê a ela o título “notas”.",
  "deck.save_as": "Salve as cartas como CSV, XLSX, JSON ou texto simples.",
  "deck.save_again": "Salve o original de novo como XLSX ou UTF-8 (na planilha, “CSV UTF-8”).",
  "deck.json_example": '[{"palavra": "maçã", "proibidas": ["vermelha", "fruta"]}]',

  "deck.other_kind": "isto é {kind}, e não consigo ler cartas daí. {save_as}",
  "deck.kind.pdf": "um PDF",
  "deck.kind.old_office": "um arquivo antigo do Office (.xls ou .doc), ou protegido por senha",
  "deck.kind.rich_text": "um documento de texto formatado (.rtf)",
  "deck.kind.picture": "uma imagem",
  "deck.kind.pointer": "só um atalho para um arquivo que não foi baixado",
  "deck.kind.web_page": "uma página da internet ou um XML",
  "deck.kind.word": "um documento do Word",
  "deck.kind.slides": "uma apresentação do PowerPoint",
  "deck.kind.open_document": "um arquivo OpenDocument (.ods ou .odt)",
  "deck.kind.binary_workbook": "uma planilha binária (.xlsb)",
  "deck.kind.apple": "um arquivo do Numbers ou do Pages",
  "deck.zip": "isto é um arquivo zip. Descompacte-o e escolha o baralho que está dentro.",
  "deck.not_text": "isto não é texto, ou está danificado ou incompleto. {save_as}",
  "deck.too_large":
    "isto é grande demais para um baralho (mais de {most} {unit}). Divida-o em baralhos menores.",
  "deck.unit.megabytes": "MB",
  "deck.unit.unpacked": "MB depois de aberto",
  "deck.unit.as_json": "MB depois de salvo",
  "deck.unit.cards": "cartas",
  "deck.unit.lines": "linhas",
  "deck.unit.columns": "colunas",
  "deck.unit.cells": "células",
  "deck.unit.spanned_cells": "células, contando as vazias",
  "deck.unit.values": "itens",
  "deck.unit.parts": "partes",
  "deck.unit.elements": "elementos",
  "deck.too_deep": "há listas demais dentro de listas. Salve as cartas numa lista simples.",
  "deck.empty": "não há nenhuma carta aqui. {how_to_write}",
  "deck.no_card": "não achei nenhuma carta. Veja {note} {how_to_write}",
  "deck.more_warnings": "avisos que não couberam aqui: {number}. Corrija estes primeiro.",

  "deck.lost_letters": "{entry}: algumas letras se perderam ao salvar. {save_again}",
  "deck.doubtful_letters": "{entry}: algumas letras parecem trocadas. {save_again}",
  "deck.guessed_letters":
    "{place}: o arquivo está num formato antigo, e tive que adivinhar os acentos. Se {text} estiver errado, salve-o como XLSX ou “CSV UTF-8”.",

  "deck.code_or_bracket":
    "{entry}: parece trecho de um programa, ou tem um parêntese ou colchete sobrando. {how_to_write}",
  "deck.code": "{entry}: parece trecho de um programa. {how_to_write}",
  "deck.not_a_card": "{card}: não é uma carta, pois não tem palavras proibidas. {how_to_write}",
  "deck.no_forbidden": "{card}: não tem palavras proibidas.",
  "deck.many_words": "{card}: tem palavras demais para uma carta.",
  "deck.holds_lists": "{card}: tem listas no lugar de palavras.",
  "deck.holds_numbers": "{card}: tem números no lugar de palavras.",
  "deck.holds_sentences": "{card}: tem frases no lugar de palavras.",
  "deck.labels": "{card}: daí em diante, as palavras a adivinhar parecem rótulos. {add_a_header}",
  "deck.layout_mark":
    "{card}: daí em diante, {text} aparece no mesmo lugar em cada carta. Se não faz parte das palavras, apague. {add_a_header}",
  "deck.one_cell": "{card}: a carta inteira está numa célula só. Separe-a como as outras.",
  "deck.long_entry":
    "{place}: há um texto com mais de {most} letras ({text}). Encurte-o ou separe as palavras com vírgulas.",
  "deck.unparted": "{card}: não dá para saber onde cada palavra termina. Ponha vírgulas.",
  "deck.left_out.no_target": "{entry}: ficou de fora, pois não tem a palavra a adivinhar.",
  "deck.left_out.heading": "{entry}: ficou de fora, pois é o cabeçalho das cartas.",
  "deck.left_out.title": "{entry}: ficou de fora, pois parece um título ou uma observação.",
  "deck.left_out.comment": "{entry}: ficou de fora, pois é um comentário.",

  "deck.unnamed_targets": "não sei qual coluna tem as palavras a adivinhar. {add_a_header}",
  "deck.missing_targets": "{place}: daí em diante, faltam as palavras a adivinhar. Preencha-as.",
  "deck.rival_targets": "as palavras a adivinhar podem estar em {one} ou em {other}. {keep_one}",
  "deck.rival_lists": "as palavras proibidas podem estar em {one} ou em {other}. {keep_one}",
  "deck.too_wide": "as linhas vão até a {column}, o que é demais para uma carta. {add_a_header}",
  "deck.maybe_category": "{column}: pode ter uma categoria ou palavras. {add_a_header}",
  "deck.maybe_numbers": "{column}: pode ser a numeração das cartas. {add_a_header}",
  "deck.maybe_remarks":
    "{column}: pode ter palavras a adivinhar, proibidas ou observações. {add_a_header}",
  "deck.maybe_title": "{place}: pode ser um título, um cabeçalho ou uma carta. {add_a_header}",
  "deck.maybe_columns":
    "{place}: pode ser uma carta, ou o começo de várias, uma em cada coluna. {add_a_header}",
  "deck.no_heading":
    "{column}: não tem título, e pode ter observações ou palavras. Dê a ela um título como o das outras, ou o título “notas”.",
  "deck.card_a_column": "{place}: li aí as palavras a adivinhar, com uma carta em cada coluna.",
  "deck.left_out.unnamed":
    "{column}: ficou de fora, pois o título não diz que são palavras proibidas.",
  "deck.left_out.category":
    "{column}: ficou de fora, pois parece um número, um nível ou uma categoria.",
  "deck.left_out.after_list": "{column}: ficou de fora, pois vem depois da lista de palavras.",

  "deck.open_quote": '{place}: há aspas (") que abrem e não fecham. Feche-as ou apague-as.',
  "deck.stray_gap":
    "{place}: aí começa um bloco de {number} linha(s), e a maioria das cartas tem {usual}. Deixe linhas em branco só depois de um título e entre as cartas, ou escreva uma carta por linha.",
  "deck.no_own_target": "{place}: tem palavras proibidas, mas falta a palavra a adivinhar.",
  "deck.no_gaps":
    "{place}: daí em diante há uma palavra por linha, e nada mostra onde uma carta termina. Deixe uma linha em branco entre as cartas. Ou então: {how_to_write}",

  "deck.damaged_workbook": "esta planilha está danificada ou incompleta. {save_as}",
  "deck.entities": "isto não é uma planilha comum. {save_as}",
  "deck.formula":
    "a célula {cell} tem uma fórmula sem resultado salvo. Abra a planilha e salve-a de novo.",
  "deck.date": "a célula {cell} é uma data ou hora, que li como {text}. Formate-a como texto.",
  "deck.sheet_error": "{place}: o erro de planilha {text} ficou de fora.",
  "deck.left_out.sheet":
    "a {place} ficou de fora. Se ela tem cartas, dê às colunas os títulos: palavra, proibidas.",
  "deck.left_out.hidden": "a {place} está oculta, e ficou de fora.",

  "deck.json.no_card": "não há nenhuma carta neste JSON. Escreva assim: {json_example}",
  "deck.json.unlike": "{place}: está diferente das cartas. Escreva todas assim: {json_example}",
  "deck.json.outside": "a linha {number} tem palavras fora da lista de cartas. Deixe só a lista.",
  "deck.json.loose":
    "a linha {number} não está escrita como um JSON de mais de 1 MB exige. Apague os comentários e ponha cada nome entre aspas.",
  "deck.json.invalid": "a linha {number} tem um erro de JSON. Confira as vírgulas e as aspas.",
  "deck.json.cut_short": "a linha {number} tem um erro de JSON. O arquivo pode estar incompleto.",
  "deck.left_out.unlike": "{place}: ficou de fora, pois não tem o formato das cartas.",
};
