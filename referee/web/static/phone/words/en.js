export default {
  "sending.camera.on": "The camera is on",
  "sending.camera.off": "The camera is not sending",
  "sending.microphone.on": "The microphone is on",
  "sending.microphone.off": "The microphone is not sending",
  "sending.fps": "Sending {n} pictures a second",
  "sending.reconnecting": "Looking for the referee…",
  "sending.to_front": "Use the front camera",
  "sending.to_back": "Use the back camera",
  "sending.tap": "Tap to carry on",
  "sending.retry": "Try again",
  "sending.the.camera": "the camera",
  "sending.the.microphone": "the microphone",
  "sending.the.both": "the camera and the microphone",
  "sending.fault.waiting": "Starting {device}. If the phone asks, choose Allow.",
  "sending.fault.forbidden": "This page is not allowed to use {device}.",
  "sending.fault.missing": "This phone cannot find {device}. Choose another device on the computer.",
  "sending.fault.busy": "Something else is using {device}. End any call, and close other apps.",
  "sending.fault.failed": "The phone could not start {device}. Close other apps. It keeps trying.",
  "sending.allow":
    "Tap the symbol beside the page’s address, open Website Settings or Permissions, and choose Allow. If that does not help, load the page again.",
  "sending.tip.placing":
    "Prop the phone firmly, and check its picture. Then lock its rotation, and plug it in.",
  "sending.tip.playing": "Leave the phone where it is, with this page open.",
  "sending.tip.slow":
    "That is few pictures for close races. Add light, switch off battery saving, or move nearer the Wi-Fi.",
  "sending.tip.sleep":
    "Tap the picture once to keep the screen on. If this note stays, switch off the phone’s automatic lock.",
};
