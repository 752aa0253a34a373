export default {
  "pairing.title": "Use a phone",
  "pairing.is_open": "network open",
  "pairing.purpose": "The next phone will be",
  "pairing.in_a_game":
    "During a game, a new phone can follow it and answer calls. It can become a camera or a microphone in the set-up.",
  "pairing.use.either": "Table camera, or in Taboo the speaker's card",
  "pairing.use.table": "Table camera and microphone",
  "pairing.use.room": "Room camera, for the gestures",
  "pairing.use.microphone": "Microphone",
  "pairing.use.speaker": "Speaker's card and microphone",
  "pairing.use.watcher": "Camera, for miming or printed cards",
  "pairing.use.screen": "Only a screen",
  "pairing.use_of": "What {name} is used for",
  "pairing.opening": "Opening the home network…",
  "pairing.closed": "The home network is closed. No phone can reach the referee.",
  "pairing.open": "Open the network",
  "pairing.close": "Close the network",
  "pairing.scan":
    "Put the phone on the same Wi-Fi as this computer, point its camera at the code, and tap the link.",
  "pairing.warning":
    "The phone warns that the connection is not private, because it has never met this computer. The link is encrypted, and stays in your home.",
  "pairing.warning.iPhone": "Tap “Show Details”, then “visit this website”, then “Visit Website”.",
  "pairing.warning.Android": "Tap “Advanced”, then “Proceed to {address}”.",
  "pairing.allow":
    "If the phone asks for the camera or the microphone, allow it. Picture and sound go only to this computer.",
  "pairing.help": "The phone does not connect",
  "pairing.help.wifi":
    "Both must be on the main Wi-Fi. Mobile data, a guest network or a VPN keeps them apart.",
  "pairing.help.firewall.windows":
    "If Windows asks whether Python may use the network, allow it. In the Wi-Fi's properties, choose “Private network”.",
  "pairing.help.firewall.mac":
    "If the Mac asks whether Python may accept connections, allow it. You can change that in System Settings, Network, Firewall, Options.",
  "pairing.help.firewall.linux": "If this computer has a firewall, open TCP port {port} in it.",
  "pairing.help.browser":
    "If the warning offers no way on, open the link in Safari or Chrome, and not inside a scanning app.",
  "pairing.help.networks": "This computer is on several networks. Try another:",
  "pairing.paired": "Paired phones",
  "pairing.connected": "Connected",
  "pairing.away": "Not connected",
  "pairing.withdraw": "Withdraw",
  "pairing.camera": "{name}: camera",
  "pairing.microphone": "{name}: microphone",
  "pairing.all": "All phones",
  "pairing.now.either":
    "{name} is paired. It will be the table camera in Taco Cat, and the speaker's card in Taboo.",
  "pairing.now.table": "{name} is now the table camera. Allow the camera on the phone.",
  "pairing.now.room": "{name} is now a room camera. Allow the camera on the phone.",
  "pairing.now.watcher": "{name} is now the camera. Allow the camera on the phone.",
  "pairing.now.speaker":
    "{name} is now the speaker's card and microphone. Allow the microphone on the phone.",
  "pairing.place.table":
    "Put the phone high, about 45 cm above the table and at most that far to the side of the pile, in a gap between two players. Its back camera looks down at the pile.",
  "pairing.place.room":
    "Lean the phone against something a few steps from the table, where it sees the players' faces, chests and hands.",
  "pairing.place.watcher":
    "Lean the phone against something, facing the place where the speaker sits.",
  "pairing.place.speaker":
    "Hand the phone to whoever gives the clues, and pass it on after each turn. Leave the computer in the middle, so that it hears the guesses.",
  "pairing.prop": "How to prop the phone",
  "pairing.prop.shelf":
    "Best, since slaps cannot shake it: lay the phone on a rolled tea towel at the edge of a shelf beside the table, with a bag of rice on its foot.",
  "pairing.prop.box":
    "Stand a cereal box on some books with a tin inside, rest the phone on a rolled cloth on top, and hold its foot with rubber bands.",
  "pairing.prop.mug": "Lean the phone in a wide mug half full of rice, on two upturned pots.",
  "pairing.withdrawn":
    "This phone is no longer paired. To use it again, scan the code on the referee's computer.",
  "pairing.lost":
    "The referee cannot be reached. This page finds it again by itself. If it does not, check the Wi-Fi, or scan the code again.",
  "camera.address": "A camera with an address",
  "camera.address.how":
    "Type the video address of a network camera, or the one that an IP-camera app shows. A phone needs no app: press “Use a phone”.",
  "refusal.unpaired": "This phone is no longer paired. Scan the code again.",
  "refusal.no_network":
    "This computer is on no home network. Join the Wi-Fi, or the phone's hotspot, and press “Open the network”.",
  "refusal.port_taken":
    "Another program uses the referee's port on the home network. Close that program, and try again.",
  "refusal.network_refused":
    "The computer does not let the referee open the home network. Check the Wi-Fi, the firewall and that the disk has room.",
  "refusal.no_such_phone": "That phone has been withdrawn already.",
  "refusal.pairing_unsaved":
    "Done, but it could not be saved. It holds only until the referee stops. Check that the disk has room.",
};
