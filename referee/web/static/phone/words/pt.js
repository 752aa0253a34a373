export default {
  "sending.camera.on": "A câmera está ligada",
  "sending.camera.off": "A câmera não está enviando",
  "sending.microphone.on": "O microfone está ligado",
  "sending.microphone.off": "O microfone não está enviando",
  "sending.fps": "Enviando {n} imagens por segundo",
  "sending.reconnecting": "Procurando o juiz…",
  "sending.to_front": "Usar a câmera da frente",
  "sending.to_back": "Usar a câmera de trás",
  "sending.tap": "Toque para continuar",
  "sending.retry": "Tentar de novo",
  "sending.the.camera": "a câmera",
  "sending.the.microphone": "o microfone",
  "sending.the.both": "a câmera e o microfone",
  "sending.fault.waiting": "Ligando {device}. Se o celular perguntar, escolha Permitir.",
  "sending.fault.forbidden": "Esta página não tem permissão para usar {device}.",
  "sending.fault.missing":
    "Este celular não encontra {device}. Escolha outro aparelho no computador.",
  "sending.fault.busy":
    "Outra coisa está usando {device}. Encerre qualquer chamada e feche os outros apps.",
  "sending.fault.failed":
    "O celular não conseguiu ligar {device}. Feche os outros apps. Ele continua tentando.",
  "sending.allow":
    "Toque no símbolo ao lado do endereço da página, abra Ajustes do Site ou Permissões e escolha Permitir. Se não resolver, carregue a página de novo.",
  "sending.tip.placing":
    "Apoie bem o celular e confira a imagem. Depois trave a rotação e ligue o carregador.",
  "sending.tip.playing": "Deixe o celular onde está, com esta página aberta.",
  "sending.tip.slow":
    "São poucas imagens para disputas apertadas. Acenda mais luz, desligue a economia de bateria ou chegue mais perto do Wi-Fi.",
  "sending.tip.sleep":
    "Toque uma vez na imagem para manter a tela acesa. Se este aviso continuar, desligue o bloqueio automático do celular.",
};
