// The San Andreas executable finds a scene's sound in a fixed table of these names.
const NAMES = `
  bcesa4w bcesa5w bcesar2 bcesar4 bcesar5 bcras1 bcras2 bhill1 bhill2 bhill3a bhill3b bhill3c bhill5a
  bhill5b cas6b_1 cas6b_2 cas_11a cas_1a cas_1b cas_2 cas_3 cas_4a cas_4b cas_4c cas_5a cas_6a cas_7b
  cas_9a1 cas_9a2 cat_1 cat_2 cat_3 cat_4 cesar1a cesar2a crash1a crash2a crash3a crashv1 crasv2a crasv2b
  d10_alt d8_alt date1a date1b date2a date2b date3a date3b date4a date4b date5a date5b date6a date6b des_10a
  des_10b desert1 desert2 desert3 desert4 desert6 desert8 desert9 doc_2 epilog farl_2a farl_3a farl_3b
  farl_4a farl_5a final1a final2a final2b garag1b garag1c garag3a grove1a grove1b grove1c grove2 heist1a
  heist2a heist4a heist5a heist6a heist8a intro1a intro1b intro2a prolog1 prolog2 prolog3 riot4e1 riot4e2
  riot_1a riot_1b riot_2 riot_4a riot_4b riot_4c riot_4d ryder1a ryder2a ryder3a scrash1 scrash2 smoke1a
  smoke1b smoke2a smoke2b smoke3a smoke4a steal_1 steal_2 steal_4 steal_5 strap1a strap2a strap3a strap4a
  strp4b1 strp4b2 sweet1a sweet1b sweet1c sweet2a sweet2b sweet3a sweet3b sweet4a sweet5a sweet6a sweet6b
  sweet7a synd_2a synd_2b synd_3a synd_4a synd_4b synd_7 truth_1 truth_2 w2_alt woozi1a woozi1b woozie2
  woozie4 zero_1 zero_2 zero_4`;

export const SAN_ANDREAS_TRACKS: ReadonlySet<string> = new Set(NAMES.trim().split(/\s+/));
