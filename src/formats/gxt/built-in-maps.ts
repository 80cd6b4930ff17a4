/** Font maps that can be given by name. Each is a public convention of a game's translators. */
export const BUILT_IN_MAPS: ReadonlyMap<string, string> = new Map([
  // The Russian of SanLtd, for San Andreas.
  [
    'sanltd',
    `41=А 80=Б 8B=В 82=Г 83=Д 45=Е 84=Ж 88=З 85=И 86=Й 4B=К 87=Л 96=М AD=Н 4F=О 8C=П
    50=Р 43=С 8F=Т 59=У 81=Ф 58=Х 89=Ц 8D=Ч 8E=Ш 8A=Щ 90=Ъ 91=Ы 92=Ь 93=Э 94=Ю 95=Я
    61=а 97=б A2=в 99=г 9A=д 65=е 9B=ж 9F=з 9C=и 9D=й 6B=к 9E=л AF=м AE=н 6F=о A3=п
    70=р 63=с A6=т 79=у 98=ф 78=х A0=ц A4=ч A5=ш A1=щ A7=ъ A8=ы A9=ь AA=э AB=ю AC=я`.replace(/\s+/g, '\n'),
  ],
]);
