// Each game's executable finds a scene's sound in a fixed table of names. A scene of another name plays in silence.

export interface Track {
  /** In lower case. Its extension tells the encoding that the game needs. Scenes that share a track have the same. */
  file: string;
  /** Its record in `TrakLkup.dat`, where the game keeps its tracks in packs. Otherwise it is a file of `audio/`. */
  record?: number;
}

/** By scene. */
export type Tracks = ReadonlyMap<string, Track>;

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** One word for each record. Scenes that share one are joined by commas. */
function packedTracks(firstRecord: number, table: string): Tracks {
  return new Map(
    wordsOf(table).flatMap((word, index) => {
      const scenes = word.split(',');
      const track = { file: `${scenes[0]}.ogg`, record: firstRecord + index };
      return scenes.map((scene) => [scene, track] as const);
    }),
  );
}

/** A scene plays the MP3 of its name, unless another file follows "=". */
function looseTracks(table: string): Tracks {
  return new Map(
    wordsOf(table).map((word) => {
      const [scene = '', file = `${scene}.mp3`] = word.split('=');
      return [scene, { file }];
    }),
  );
}

export const SAN_ANDREAS_TRACKS = packedTracks(
  626,
  `
  bcesar2 bcesar4 bcesa4w bcesar5 bcesa5w bcras1 bcras2 bhill1 bhill2 bhill3a bhill3b bhill3c bhill5a
  bhill5b cas_1a cas_11a cas_1b cas_2 cas_3 cas_4a cas_4b cas_4c cas_5a cas_6a cas6b_1 cas6b_2 cas_7b
  cas_9a1 cas_9a2 cat_1 cat_2 cat_3 cat_4 cesar1a cesar2a crash1a crash2a crash3a crashv1 crasv2a crasv2b
  d10_alt d8_alt date1b,date2b,date3b,date4b,date5b,date6b date1a,date2a,date3a,date4a,date5a,date6a desert1
  desert2 desert3 desert4 desert6 desert8 desert9 des_10a des_10b doc_2 epilog farl_2a farl_3a farl_3b
  farl_4a farl_5a final1a final2a final2b garag1b garag1c garag3a grove1a grove1b grove1c grove2 heist1a
  heist2a heist4a heist5a heist6a heist8a intro1a intro1b intro2a prolog1 prolog2 prolog3 riot_1a riot_1b
  riot_2 riot_4a riot_4b riot_4c riot_4d riot4e1 riot4e2 ryder1a ryder2a ryder3a scrash1 scrash2 smoke1a
  smoke1b smoke2a smoke2b smoke3a smoke4a steal_1 steal_2 steal_4 steal_5 strap1a strap2a strap3a strap4a
  strp4b1 strp4b2 sweet1a sweet1b sweet1c sweet2a sweet2b sweet3a sweet3b sweet4a sweet5a sweet6a sweet6b
  sweet7a synd_2a synd_2b synd_3a synd_4a synd_4b synd_7 truth_2 truth_1 w2_alt woozie2 woozi1a woozi1b
  woozie4 zero_1 zero_2 zero_4`,
);

export const GTA3_TRACKS = looseTracks(`
  jb bet l1_lg l2_dsb l3_dm l4_pap l5_tfb j0_dm2 j1_lfl j2_kcl j3_vh j4_eth j5_dst j6_tbj t1_tol t2_tpu
  t3_mas t4_tat t5_bf s0_mas s1_pf s2_ctg s3_rtc s5_lrq s4_bdba s4_bdbb s2_ctg2 s4_bdbd s5_lrqb s5_lrqc
  a1_ss0=a1_sso.wav a2_pp=a2_pp.wav a3_ss=a3_ss.wav a4_pdr=a4_pdr.wav a5_k2ft=a5_k2ft.wav k1_kbo k2_gis
  k3_ds k4_shi k5_sd r0_pdr2 r1_sw r2_ap r3_ed r4_gf r5_pb r6_mm d1_stog d2_kk d3_ado d5_es d7_mld d4_gta
  d4_gta2 d6_sts a6_bait=a6_bait.wav a7_etg=a7_etg.wav a8_ps=a8_ps.wav a9_asd=a9_asd.wav k4_shi2 c1_tex
  el_ph1 el_ph2 el_ph3 el_ph4 yd_ph1 yd_ph2 yd_ph3 yd_ph4 hd_ph1 hd_ph2 hd_ph3 hd_ph4 hd_ph5 mt_ph1 mt_ph2
  mt_ph3 mt_ph4 end`);

export const VICE_CITY_TRACKS = looseTracks(`
  ass_1 ass_2 bank_1 bank_2a bank_2b bank_3a bank_3b bank_4 bike_1 bike_2 bike_3 bud_1 bud_2 bud_3 cap_1
  car_1 cnt_1a cnt_1b cnt_2 cok_1 cok_2a cok_2b cok_3 cok_4a cok_4a2 cok_4b col_1 col_2 col_3a col_4a col_5a
  col_5b cub_1 cub_2 cub_3 cub_4 drug_1 fin fin_2=fin2.mp3 finale hat_1 hat_2 hat_3 ice_1 int_a int_b int_d
  int_m law_1a law_1b law_2a law_2b law_2c law_3 law_4 phil_1 phil_2 porn_1 porn_2 porn_3 porn_4 resc_1a
  rok_1 rok_2 rok_3a stripa tax_1 tex_1 tex_2 tex_3 gspot=glight.mp3 fist el_ph1=miscom.mp3
  el_ph2=miscom.mp3`);

export const keepsTracksInPacks = (tracks: Tracks | undefined): boolean =>
  tracks?.values().next().value?.record !== undefined;

/** The scenes that play a track's file. */
export function scenesPlaying(tracks: Tracks | undefined, file: string | undefined): string[] {
  return [...(tracks ?? [])].flatMap(([scene, track]) => (track.file === file ? [scene] : []));
}
