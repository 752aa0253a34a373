export default {
  "replay.title": "Repetição",
  "replay.watch": "Ver de novo",
  "replay.leave": "Voltar ao jogo",
  "replay.calls": "As decisões",
  "replay.no_calls": "Não há nenhuma decisão neste jogo.",
  "replay.kind.race": "Batida {n}",
  "replay.kind.foul": "Falta",
  "replay.kind.suggestion": "Sugestão",
  "replay.kind.table": "Pela mesa",
  "replay.unruled": "Não houve decisão",
  "replay.perhaps": "Será que {name} {deed}?",
  "replay.i_heard": "Ouvi “{word}”.",
  "replay.card_was": "A carta era “{card}”.",

  "why.last":
    "A mão de {last} chegou por último, {gap} ms depois da de {rival}, mais do que os {error} ms que a medida pode errar.",
  "why.last_by_order":
    "A mão de {last} chegou por último, {gap} ms depois da de {rival}: os tempos são próximos, mas a ordem das duas mãos é clara.",
  "why.never_slapped": "{last} ficou por último: não se viu a sua batida a tempo.",
  "why.no_gesture":
    "{last} ficou por último: o seu gesto ({gesture}) não foi visto, então nenhuma batida podia valer.",
  "why.not_again": "{last} ficou por último: bateu antes do gesto, e não se viu outra batida sua.",
  "why.too_soon":
    "{last} bateu {seconds} s depois da carta: cedo demais para um gesto ({gesture}), então a batida não valeu.",
  "why.at_once":
    "{last} bateu na hora, sem tempo para um gesto ({gesture}), então a batida não valeu.",
  "why.hand_stayed":
    "A mão de {last} ficou parada na mesa desde a carta até a batida. Sem o gesto ({gesture}), a batida não valeu.",
  "why.wrong_gesture": "{last} fez o gesto errado ({made}). A carta pedia outro ({gesture}).",
  "why.no_counted_slap":
    "Sem decisão: não se viu batida válida de {players}. A batida só vale depois do gesto.",
  "why.first": "{first} bateu primeiro.",
  "why.wins": "{first} já não tinha cartas e bateu primeiro, {gap} ms antes de {rival}.",
  "why.wins_alone": "{first} já não tinha cartas e bateu primeiro.",
  "why.too_close":
    "Perto demais para decidir: {players} chegaram em {gap} ms, e a medida pode errar {error} ms.",
  "why.no_slap": "Sem decisão: não se viu a batida de {players}.",
  "why.weak_evidence": "Sem decisão: a câmera não tem certeza das mãos de {players}.",
  "why.doubtful_count": "Sem decisão: {first} bateu primeiro, mas talvez ainda tivesse uma carta.",
  "why.unseen":
    "Sem decisão: nem todas as mãos são visíveis, então fica em aberto entre {players}.",
  "why.overruled":
    "Sem decisão: parece que {players} perdeu, mas a mesa vinha corrigindo as disputas.",
  "why.overruled_win":
    "Sem decisão: parece que {players} venceu, mas a mesa vinha corrigindo as disputas.",
  "why.timed":
    "O juiz não decidiu esta disputa. A última mão vista foi a de {last}, {gap} ms depois da de {rival}.",
  "why.timed_close":
    "O juiz não decidiu esta disputa. {players} chegaram em {gap} ms, perto demais para saber.",
  "why.untimed": "O juiz não decidiu esta disputa, e viu mãos de menos para medir o tempo.",

  "replay.play": "Rodar",
  "replay.stop": "Parar",
  "replay.space": "Espaço",
  "replay.speed": "Velocidade",
  "replay.slower": "{n} × mais lento",
  "replay.real": "Velocidade real",
  "replay.frame": "Quadro",
  "replay.back": "Um quadro para trás",
  "replay.on": "Um quadro para a frente",
  "replay.named": "o quadro da decisão",
  "replay.frames.before": "{n} quadros antes",
  "replay.frames.before.one": "1 quadro antes",
  "replay.frames.after": "{n} quadros depois",
  "replay.frames.after.one": "1 quadro depois",
  "replay.zoom": "Zoom",
  "replay.marks": "Nomes",
  "replay.hear": "Ouvir",
  "replay.no_picture": "Não há imagem gravada deste momento.",

  "replay.key": "Cada linha é a chegada de uma mão, e a barra é quanto a medida pode errar.",
  "replay.key.frames":
    "Cada linha é a chegada de uma mão, e a barra é quanto a medida pode errar. As linhas pontilhadas são os quadros da câmera.",
  "replay.uncounted": "antes do gesto",
  "replay.uncounted.too_soon": "cedo demais",
  "replay.uncounted.hand_stayed": "mão parada",
  "replay.key.uncounted": "Uma batida com ✗ não valeu, porque não se viu o gesto antes dela.",
  "replay.card": "Carta",
  "replay.guessed": "talvez escondida",
  "replay.no_slap": "não se viu a batida",
  "replay.sound": "Som",
  "replay.thuds": "Som e baques",
  "replay.seen": "Visto",
  "replay.heard": "Ouvido",
  "replay.someone": "Alguém",
  "replay.guessers": "outra voz",
  "replay.noise": "um ruído",
  "replay.unread": "uma carta não lida",
  "replay.poses": "As poses que foram vistas",
  "replay.gesture": "o da carta",
  "replay.no_gesture": "Não se viu gesto",
  "gesture.peek": "Espiada",
  "gesture.gesture": "Mímica",
  "gesture.mime": "Mímica",

  "replay.first_call": "A decisão do juiz: {call}",
  "replay.whose_call": "Para quem vai esta decisão?",
  "replay.nobody": "Ninguém",
  "replay.right": "O juiz acertou",
  "replay.agreed": "A mesa concorda",
  "replay.overruled": "Corrigido: {whose}",
  "replay.decided": "A mesa: {whose}",
  "replay.pile_of.someone": "{name} leva o monte",
  "replay.pile_of.none": "ninguém leva o monte",
  "replay.unchanged": "Anotado. Nenhuma contagem muda.",
  "replay.export.png": "Salvar imagem",
  "replay.export.mp4": "Salvar vídeo",
  "replay.exporting": "Preparando…",
  "replay.cut": "Virar um teste",
  "replay.cut.how":
    "Depois do veredito da mesa: recorta esta decisão num pequeno teste, que fica neste computador.",
  "replay.cutting": "Recortando…",
  "replay.cut.done":
    "Ele está em {folder}. Pergunte às pessoas que aparecem antes de compartilhá-lo.",
  "replay.cut.passes": "O teste passa.",
  "replay.cut.fails": "O teste falha, até que o juiz acerte esta decisão.",

  "video.drop": "Solte aqui o vídeo de um jogo, ou escolha um",
  "video.private": "Ele fica neste computador.",
  "video.copying": "Lendo {name}…",
  "video.mark": "Arraste a caixa para o monte, e cada nome para onde entra o braço dessa pessoa.",
  "video.other_frame": "Outro momento",
  "video.judge": "Apitar o jogo",
  "video.judging": "Assistindo ao vídeo…",
  "video.looks_slowed":
    "Isto parece câmera lenta. Diga quantas vezes mais lento está, e o jogo será apitado no ritmo real. Os celulares costumam usar 4 (120 fps) ou 8 (240 fps).",
  "video.pace": "Velocidade do vídeo",
  "video.choose_pace": "Escolha…",
  "video.slower": "{n} vezes mais lento",
  "video.lost_picture": "De {since} a {until} a imagem está danificada ou faltando.",
  "video.lost_sound": "De {since} a {until} não se ouve nada.",
  "video.lost_more": "Há mais trechos assim depois.",
  "video.nobody_blamed":
    "Ninguém é punido pelo que aconteceu ali, e as contagens podem estar erradas.",
  "video.see_calls": "Ver as decisões",
  "shelf.from": "do vídeo {name}",
  "shelf.from_video": "de um vídeo",
  "shelf.live": "em jogo agora",
  "shelf.elsewhere": "numa pasta sua",
  "shelf.end_first": "Primeiro encerre o jogo em andamento.",
  "shelf.others_stay": "Os seus próprios arquivos na pasta dela ficam.",
  "spared.pinned": "guardado até você mudar de ideia",
  "video.title": "Um vídeo do celular",
  "video.how":
    "Filme um jogo de Taco Cat de cima, com o monte e os antebraços de todos na imagem. Copie o vídeo para este computador, e eu acho as decisões.",
  "video.open": "Abrir",
  "video.put_away": "Dispensar",
  "video.is.marking": "espera você marcar a mesa",
  "video.is.judging": "está sendo analisado",
  "video.is.waiting": "espera uma pausa no jogo",
  "video.is.breaks": "está pronto, mas há trechos perdidos",
  "video.is.failed": "não pôde ser terminado",
  "video.waits": "O jogo vem primeiro. Continuo o vídeo quando o jogo for pausado ou acabar.",
  "video.deal": "Quantas cartas cada jogador recebeu?",
  "video.deal.how": "Deixe em branco se o baralho todo foi dividido, o que dá {n} para cada um.",
  "video.correct": "Corrigir as marcações",
  "video.correct.how":
    "Vou assistir ao vídeo de novo. As decisões de vocês são mantidas, e nada muda até eu terminar.",
  "video.judge_again": "Apitar o jogo de novo",

  "replay.refusal.slow_motion":
    "Isto parece câmera lenta. Escolha primeiro a velocidade do vídeo.",
  "replay.refusal.guessing": "O placar recebe a repetição quando a vez terminar.",
  "replay.refusal.names": "Dê a cada jogador um nome diferente.",
  "replay.refusal.no_pile": "Primeiro arraste a caixa para o monte.",
  "replay.refusal.no_seat": "Primeiro arraste cada nome até onde entra o braço da pessoa.",
  "replay.refusal.judging": "Outro vídeo está sendo julgado. Espere por ele, ou cancele-o.",
  "refusal.no_recording": "Essa gravação não existe mais.",
  "refusal.pinned": "Você escolheu guardar este jogo. Desmarque “Guardar” primeiro.",
  "refusal.linked": "Isto é só um atalho para um jogo que está em outro lugar. Apague o jogo lá.",
  "refusal.in_use":
    "Este jogo ainda está sendo gravado ou analisado. Tente de novo quando terminar.",
  "replay.refusal.bad_input":
    "Não deu certo. A gravação pode estar danificada, ou numa pasta que não posso alterar.",
  "refusal.not_now.video": "O vídeo não está mais nessa etapa.",
  "replay.refusal.not_made":
    "Não consegui fazer isso. O disco pode estar cheio, ou este trecho da gravação danificado.",
  "replay.refusal.not_video": "{name} não é um vídeo. Escolha o arquivo que o celular criou.",
  "replay.refusal.no_picture": "{name} não tem imagem que eu consiga ver. Escolha um vídeo.",
  "replay.refusal.damaged_video":
    "{name} está vazio, cortado ou danificado. Copie-o de novo do celular.",
  "replay.refusal.outsize_video":
    "{name} tem imagem ou som grande demais ou incomum demais para mim. Salve-o no celular como um vídeo comum.",
  "replay.refusal.no_room":
    "Este computador não tem espaço para {name}. Apague antes algumas gravações ou outros arquivos.",
  "replay.refusal.not_copied":
    "Não consegui copiar {name}. Veja se ele ainda está lá e tente de novo.",
  "replay.refusal.not_judged":
    "Não consegui ler o vídeo até o fim, ou salvar as decisões dele. Nada foi alterado.",
  "replay.refusal.not_filmed": "Só um vídeo de Taco Cat pode ser marcado de novo.",
  "replay.refusal.out_taken":
    "A pasta escolhida para esta gravação não está vazia. Esvazie-a e tente de novo.",
  "replay.refusal.model":
    "Não consegui baixar o que preciso para assistir a um vídeo. Conecte-se à internet uma vez e tente de novo.",
  "replay.refusal.deal": "O baralho não dá para isso. Dê a cada jogador de 1 a {most} cartas.",
  "replay.refusal.marks":
    "Não consigo usar essas marcações. Confira os nomes, e se o quadro está sobre o monte.",
  "replay.refusal.named_in_verdict":
    "Vocês decidiram uma jogada para {name}, então {name} precisa continuar entre os jogadores. Nada foi alterado.",
};
