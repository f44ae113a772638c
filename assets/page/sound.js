// Synthesises the desktop game's sounds from the same notes.
"use strict";

class Sounds {
  constructor() {
    this.muted = storage.get("muted") === true;
    /** A browser lets this start only after a touch or a key. @type {AudioContext | null} */
    this.audio = null;
  }

  toggle() {
    this.muted = !this.muted;
    storage.set("muted", this.muted);
  }

  wake() {
    if (this.muted || !window.AudioContext) return;
    this.audio ??= new AudioContext();
    if (this.audio.state !== "running") this.audio.resume().catch(() => {});
  }

  /** @param {SoundName} name */
  play(name) {
    if (this.muted || !this.audio) return;
    const { rate, volume, notes } = GAME.sounds;
    const samples = notes[name].flatMap(([first, last, milliseconds]) => {
      const length = Math.floor((rate * milliseconds) / 1000);
      let phase = 0;
      return Array.from({ length }, (_, index) => {
        phase += (first + ((last - first) * index) / length) / rate;
        const wave = first ? 4 * Math.abs((phase % 1) - 0.5) - 1 : 2 * Math.random() - 1;
        return volume * wave * Math.min(1, index / 40) * (1 - index / length) ** 0.7;
      });
    });
    const source = this.audio.createBufferSource();
    const buffer = this.audio.createBuffer(1, samples.length, rate);
    buffer.getChannelData(0).set(samples);
    source.buffer = buffer;
    source.connect(this.audio.destination);
    source.start();
  }
}
