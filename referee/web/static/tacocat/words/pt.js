export default {
  check: "Testar minha mesa",
  "check.open": "Começar",
  "check.why": "Opcional. Em meio minuto descubro se julgo bem esta mesa.",
  "check.no_camera": "O teste precisa de uma câmera.",
  "check.latest": "Último teste: {score}",
  "check.how":
    "Sentem-se como vão jogar, cada um com algumas cartas, e esvaziem o meio da mesa. Por meio minuto eu digo quem joga e quando, e assim sei o que é certo. Em cada rodada:",
  "check.how.in_game":
    "O jogo fica em pausa por meio minuto. Ponham o monte de lado. Eu digo quem joga e quando, e assim sei o que é certo. Em cada rodada:",
  "check.how.flip": "Um de vocês vira uma carta, no som grave. Qualquer carta serve.",
  "check.how.others": "Todos os outros batem nela, no som agudo.",
  "check.how.last": "Quem virou bate por último, no som mais agudo.",
  "check.how.stay": "Tirem as mãos e deixem as cartas.",
  "check.will_keep": "O teste fica com as suas gravações, só neste computador.",
  "check.begin": "Começar o teste",
  "check.cue.ready": "Preparem-se",
  "check.cue.flip": "Vire uma carta",
  "check.cue.slap": "Tapa!",
  "check.cue.hands_off": "Tirem as mãos",
  "check.cue.done": "Contando…",
  "check.all_but": "Todos menos {name}",
  "check.next": "{name} vira a próxima",
  "check.then": "Depois os outros batem, e {name} por último",
  "check.wait": "{name} espera",
  "check.score": "Acertei {right} de {counted}.",
  "check.nothing": "Não houve nada que eu pudesse contar.",
  "check.all_well": "Não há nada para mudar.",
  "check.take_back": "Recolham as cartas.",
  "check.kept": "Este teste está em Gravações.",
  "check.not_kept": "Este teste não foi gravado.",
  "check.again": "Testar de novo",
  "check.swap": "Trocar os lugares",
  "check.flip": "Quem virou",
  "check.race": "Quem foi o último",
  "check.mark.right": "✓ certo",
  "check.mark.wrong": "✗ eu disse {name}",
  "check.mark.missed": "✗ não vi",
  "check.mark.not_followed": "fora do sinal",
  "check.mark.not_filmed": "sem imagem",
  "check.flip.unsure": "não soube dizer",
  "check.race.unsure": "deixei para vocês",
  "recording.check": "um teste da mesa",
  "refusal.no_camera": "Escolha primeiro uma câmera que funcione.",
  "finding.not_filmed":
    "A câmera não enviou imagem em {measured} de {needed} rodadas. Confira o cabo e tente de novo.",
  "finding.not_followed":
    "{measured} de {needed} jogadas não vieram no sinal, então não contam. Tentem de novo e esperem cada sinal.",
  "finding.pile_box": "As cartas não caíram no quadro do monte. Arraste o quadro até o monte.",
  "finding.swapped":
    "Confundi {player} com {other} em {measured} de {needed} jogadas. Os lugares estão trocados.",
  "finding.given_to":
    "Atribuí a {other} {measured} de {needed} jogadas de {player}. Arraste os dois nomes para onde entram os braços, ou sentem-se mais afastados.",
  "finding.no_hands":
    "Não vi {measured} de {needed} mãos. Ponha a câmera mais alto, olhando para baixo, com todos os antebraços na imagem.",
  "finding.unseen":
    "Não vi a mão de {player} em {measured} de {needed} disputas. Arraste esse nome para onde entra o braço e veja se nada o esconde.",
  "finding.unnamed":
    "Não soube quem virou {measured} de {needed} cartas. Arraste cada nome para onde entra o braço, ou sentem-se mais afastados.",
  "finding.missed_flips":
    "Não vi {measured} de {needed} cartas viradas. Ponha a câmera mais alto, olhando para baixo, e virem as cartas dentro do quadro do monte.",
  "finding.extra_flips":
    "Vi mais cartas viradas do que pedi: {measured}. Prenda a câmera para que os tapas não a balancem e deixe as outras cartas fora do quadro.",
  "finding.busy":
    "Este computador não deu conta e pulou {measured} de {needed} quadros. Feche outros programas e ligue-o na tomada.",
  "finding.no_thuds":
    "Não ouvi os tapas em {measured} de {needed} disputas, então vocês decidirão mais disputas apertadas. Aproxime o microfone e desligue a redução de ruído.",
  "finding.no_microphone":
    "Sem microfone não ouço os tapas, então vocês decidirão mais disputas apertadas.",
  "finding.unexplained":
    "Nada do que medi explica os meus erros. Tentem de novo para ver se eles se repetem.",

  distrust: "Vocês vêm me corrigindo em {calls}, então só vou sugerir até voltar a acertar.",
  "suggested.overruled": "perdeu a disputa",
  "suggested.overruled_win": "venceu o jogo",
  "calls.race": "disputas",
  "calls.peek": "espiadas",
  "calls.wrong_word": "palavras erradas",
  "calls.no_word": "cartas viradas em silêncio",
  "calls.missed_turn": "vezes perdidas",
  "calls.flinch": "ameaças de tapa",
  "calls.false_slap": "tapas na hora errada",
  "calls.out_of_turn": "cartas viradas fora da vez",
  "cause.seat": "Foi sempre com {names}: confira esse lugar em “Mudar jogadores”.",
  "cause.seats": "Foi sempre entre {names}: os lugares podem estar trocados ou próximos demais.",
  "cause.voice": "Foi sempre {names} que ouvi mal: aproxime o microfone.",
  "cause.noise": "Havia muito barulho: abaixe a música ou aproxime o microfone.",
  "cause.cards": "Não consegui ler as cartas: aproxime a câmera ou ponha mais luz.",
  "cause.close": "Foram disputas muito apertadas: mais luz e uma câmera mais rápida ajudariam.",
  "cause.gestures": "Não vi os gestos: confira se a câmera mostra os braços de todos.",
  "cause.unknown": "Não sei dizer por quê.",
};
