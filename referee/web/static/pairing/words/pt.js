export default {
  "pairing.title": "Usar um celular",
  "pairing.is_open": "rede aberta",
  "pairing.purpose": "O próximo celular será",
  "pairing.in_a_game":
    "Durante o jogo, um novo celular pode acompanhar e responder às decisões. Ele pode virar câmera ou microfone na preparação.",
  "pairing.use.either": "Câmera da mesa ou, no Taboo, carta de quem fala",
  "pairing.use.table": "Câmera da mesa e microfone",
  "pairing.use.room": "Câmera da sala, para os gestos",
  "pairing.use.microphone": "Microfone",
  "pairing.use.speaker": "Carta e microfone de quem fala",
  "pairing.use.watcher": "Câmera, para mímica ou cartas impressas",
  "pairing.use.screen": "Só uma tela",
  "pairing.use_of": "Para que serve {name}",
  "pairing.opening": "Abrindo a rede de casa…",
  "pairing.closed": "A rede de casa está fechada. Nenhum celular alcança o juiz.",
  "pairing.open": "Abrir a rede",
  "pairing.close": "Fechar a rede",
  "pairing.scan":
    "Conecte o celular ao mesmo Wi-Fi deste computador, aponte a câmera para o código e toque no link.",
  "pairing.warning":
    "O celular avisa que a conexão não é privada, porque ainda não conhece este computador. A conexão é criptografada e não sai da sua casa.",
  "pairing.warning.iPhone":
    "Toque em “Mostrar Detalhes”, depois em “visitar este site” e em “Visitar Site”.",
  "pairing.warning.Android": "Toque em “Avançado” e depois em “Ir para {address}”.",
  "pairing.allow":
    "Se o celular pedir a câmera ou o microfone, permita. Imagem e som vão só para este computador.",
  "pairing.help": "O celular não conecta",
  "pairing.help.wifi":
    "Os dois precisam estar no Wi-Fi principal. Dados móveis, rede de visitantes ou VPN separam os aparelhos.",
  "pairing.help.firewall.windows":
    "Se o Windows perguntar se o Python pode usar a rede, permita. Nas propriedades do Wi-Fi, escolha “Rede privada”.",
  "pairing.help.firewall.mac":
    "Se o Mac perguntar se o Python pode aceitar conexões, permita. Dá para mudar isso em Ajustes do Sistema, Rede, Firewall, Opções.",
  "pairing.help.firewall.linux": "Se este computador tem firewall, abra nele a porta TCP {port}.",
  "pairing.help.browser":
    "Se o aviso não deixar continuar, abra o link no Safari ou no Chrome, e não dentro de um app de leitura de códigos.",
  "pairing.help.networks": "Este computador está em várias redes. Tente outra:",
  "pairing.paired": "Celulares pareados",
  "pairing.connected": "Conectado",
  "pairing.away": "Desconectado",
  "pairing.withdraw": "Remover",
  "pairing.camera": "{name}: câmera",
  "pairing.microphone": "{name}: microfone",
  "pairing.all": "Todos os celulares",
  "pairing.now.either":
    "{name} está pareado. Será a câmera da mesa no Taco Cat e a carta de quem fala no Taboo.",
  "pairing.now.table": "{name} agora é a câmera da mesa. Permita a câmera no celular.",
  "pairing.now.room": "{name} agora é uma câmera da sala. Permita a câmera no celular.",
  "pairing.now.watcher": "{name} agora é a câmera. Permita a câmera no celular.",
  "pairing.now.speaker":
    "{name} agora é a carta e o microfone de quem fala. Permita o microfone no celular.",
  "pairing.place.table":
    "Ponha o celular no alto, uns 45 cm acima da mesa e no máximo 45 cm para o lado do monte, entre dois jogadores. A câmera de trás olha para o monte.",
  "pairing.place.room":
    "Apoie o celular a alguns passos da mesa, onde ele veja o rosto, o peito e as mãos dos jogadores.",
  "pairing.place.watcher": "Apoie o celular de frente para o lugar de quem dá as dicas.",
  "pairing.place.speaker":
    "Entregue o celular a quem dá as dicas e passe adiante a cada vez. Deixe o computador no meio, para ouvir os palpites.",
  "pairing.prop": "Como apoiar o celular",
  "pairing.prop.shelf":
    "O melhor, pois os tapas não o balançam: deite o celular num pano de prato enrolado, na beira de uma prateleira ao lado da mesa, com um saco de arroz sobre a base.",
  "pairing.prop.box":
    "Ponha uma caixa de cereal com uma lata dentro sobre uns livros, apoie o celular num pano enrolado em cima e prenda a base com elásticos.",
  "pairing.prop.mug":
    "Incline o celular numa caneca larga com arroz até a metade, sobre duas panelas viradas.",
  "pairing.withdrawn":
    "Este celular não está mais pareado. Para usá-lo de novo, escaneie o código no computador do juiz.",
  "pairing.lost":
    "O juiz não responde. Esta página o encontra de novo sozinha. Se não encontrar, confira o Wi-Fi ou escaneie o código outra vez.",
  "camera.address": "Uma câmera com endereço",
  "camera.address.how":
    "Digite o endereço de vídeo de uma câmera de rede, ou o que um app de câmera IP mostra. Um celular não precisa de app: aperte “Usar um celular”.",
  "refusal.unpaired": "Este celular não está mais pareado. Escaneie o código de novo.",
  "refusal.no_network":
    "Este computador não está em nenhuma rede de casa. Entre no Wi-Fi, ou no ponto de acesso do celular, e aperte “Abrir a rede”.",
  "refusal.port_taken":
    "Outro programa usa a porta do juiz na rede de casa. Feche esse programa e tente de novo.",
  "refusal.network_refused":
    "O computador não deixa o juiz abrir a rede de casa. Confira o Wi-Fi, o firewall e se há espaço no disco.",
  "refusal.no_such_phone": "Esse celular já foi removido.",
  "refusal.pairing_unsaved":
    "Feito, mas não deu para salvar. Só vale até o juiz parar. Confira se há espaço no disco.",
};
