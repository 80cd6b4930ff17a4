/** WebRTC's detector of speech, as bare C functions. */
declare module '@echogarden/fvad-wasm' {
  export default function load(): Promise<{
    HEAP16: Int16Array;
    _malloc(bytes: number): number;
    _fvad_new(): number;
    _fvad_set_mode(detector: number, mode: number): number;
    _fvad_set_sample_rate(detector: number, rate: number): number;
    /** 1 for speech. */
    _fvad_process(detector: number, frame: number, length: number): number;
  }>;
}
