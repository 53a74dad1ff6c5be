// What Champions' Regulation M-C changes in M-B, which is the newest that npm's Showdown has. The figures are from
// @smogon/calc 0.12.0, and the tiers from Showdown's repository. The learnsets are from the copy of that repository in
// scoopapa/DH2.

export const ABILITIES = {auraguard: {name: 'Aura Guard', num: 319, flags: {breakable: 1}}};

export const SPECIES = {
  absolmegaz: {abilities: {0: 'Sharpness'}},
  baxcaliburmega: {abilities: {0: 'Thermal Exchange'}},
  garchompmegaz: {abilities: {0: 'Levitate'}},
  golisopodmega: {abilities: {0: 'Tough Claws'}},
  lucariomegaz: {abilities: {0: 'Aura Guard'}},
};

export const MOVES = {
  doubleshock: {flags: {punch: 1}},
  meteorassault: {basePower: 170},
  milkdrink: {target: 'adjacentAllyOrSelf'},
  slash: {basePower: 80},
  strengthsap: {pp: 5},
  wish: {pp: 5},
};

export const NEW_MOVES = `
  courtchange doubleshock drumbeating glaiverush jawlock meteorassault milkdrink octolock overdrive pyroball
  revivalblessing shiftgear slash snipeshot zingzap`;

export const NEW_ITEMS = `
  absolitez airballoon baxcalibrite bindingband ejectbutton electricseed garchompitez golisopite grassyseed leek
  lucarionitez mistyseed normalgem psychicseed redcard rockyhelmet salamencite terrainextender`;

/** Every species that can be had, but for the formes that share their base's tier. */
export const TIERS = {
  Uber: `
    alakazammega baxcalibur baxcaliburmega blastoisemega blazikenmega gengarmega gholdengo lucariomega lucariomegaz
    palafin raichumegay salamencemega sneasler starmiemega`,
  OU: `
    absolmegaz aegislash annihilape araquanid archaludon blaziken ceruledge cinderace clefable corviknight ditto
    dragapult dragonite excadrill garchomp garchompmegaz glimmora golisopodmega hatterene hydreigon kingambit
    meowscarada pawmot pelipper primarina quaquaval rillaboom rotomwash samurotthisui slowkinggalar toxapex volcarona`,
  '(OU)': `
    clefablemega dragonitemega excadrillmega garchompmega glimmoramega`,
  UUBL: `
    barbaraclemega charizardmegax charizardmegay espathra floettemega froslassmega gardevoirmega lopunnymega
    medichammega meganiummega metagrossmega polteageist`,
  UU: `
    alakazam arboliva arcaninehisui azumarill basculegion beedrillmega conkeldurr delphoxmega dragalgemega empoleon
    farfetchd forretress gengar gliscor gogoat golisopod goodrahisui grapploct greninja greninjamega gyaradosmega
    hawlucha hawluchamega hippowdon houndstone indeedee indeedeef inteleon kleavor klefki kommoo mabosstiff maushold
    mawilemega mimikyu mrmime perrserker persian persianalola pincurchin reuniclus rotommow salamence scizor
    scizormega sinistcha sirfetchd skarmory skarmorymega skeledirge slowking squawkabilly staraptormega starmie swalot
    swampertmega taurospaldeaaqua thievul tinkaton toxtricity tsareena umbreon venusaurmega weavile wigglytuff`,
  NFE: `
    pikachu`,
  RU: `
    abomasnow abomasnowmega absol absolmega aerodactyl aerodactylmega aggron aggronmega alcremie altaria altariamega
    ampharos ampharosmega appletun arbok arcanine ariados armarouge aromatisse audino audinomega aurorus avalugg
    avalugghisui banette banettemega barbaracle basculegionf bastiodon beartic beedrill bellibolt blastoise camerupt
    cameruptmega castform chandelure chandeluremega charizard chesnaught chesnaughtmega chimecho chimechomega
    clawitzer cofagrigus crabominable crabominablemega decidueye decidueyehisui dedenne delphox diggersby dragalge
    drampa drampamega eelektross eelektrossmega emboar emboarmega emolga espeon falinks falinksmega farigiraf
    feraligatr feraligatrmega flapple flareon floetteeternal florges froslass furfrou gallade gallademega garbodor
    gardevoir garganacl glaceon glalie glaliemega golurk golurkmega goodra gourgeist gourgeistlarge gourgeistsmall
    gourgeistsuper grimmsnarl gyarados heliolisk heracross heracrossmega houndoom houndoommega hydrapple incineroar
    infernape jolteon kangaskhan kangaskhanmega krookodile leafeon liepard lopunny lucario luxray lycanroc
    lycanrocdusk lycanrocmidnight machamp malamar malamarmega mamoswine manectric manectricmega mawile medicham
    meganium meowstic meowsticfmega meowsticmmega metagross milotic morpeko mrrime mudsdale musharna ninetales
    ninetalesalola noivern oranguru orthworm overqwil pangoro passimian pidgeot pidgeotmega pinsir pinsirmega politoed
    pyroar pyroarmega qwilfish raichu raichualola raichumegax rampardos rhyperior roserade rotom rotomfan rotomfrost
    rotomheat runerigus sableye sableyemega salazzle samurott sandaconda sceptile sceptilemega scolipede scolipedemega
    scovillain scovillainmega scrafty scraftymega serperior sharpedo sharpedomega simipour simisage simisear slowbro
    slowbrogalar slowbromega slurpuff snorlax spiritomb staraptor steelix steelixmega stunfisk stunfiskgalar swampert
    sylveon talonflame tauros taurospaldeablaze taurospaldeacombat torkoal torterra toucannon toxicroak trevenant
    typhlosion typhlosionhisui tyranitar tyranitarmega tyrantrum vanilluxe vaporeon venusaur victreebel victreebelmega
    vileplume vivillon watchog whimsicott wyrdeer zoroark zoroarkhisui`,
};

export const NEW_FORMES = 'squawkabillyblue squawkabillywhite squawkabillyyellow toxtricitylowkey';

export const DOUBLES_UBERS = 'archaludon basculegion espathra';

/** By move. */
export const GAINED = {
  slash: `
    absol aegislash archaludon banette barbaracle beartic blaziken charizard excadrill feraligatr gallade garchomp
    gliscor kingambit kleavor liepard malamar meowscarada mimikyu pangoro pinsir samurott samurotthisui sceptile
    scizor sharpedo skarmory sneasler weavile`,
};
export const LOST = {metalburst: 'archaludon', mirrorcoat: 'archaludon', pound: 'politoed'};

export const LEARNSETS = {
  arboliva: `
    alluringvoice bulletseed charm dazzlinggleam earthpower encore endure energyball facade flail fling gigadrain
    gigaimpact grassknot grassyterrain growth helpinghand hyperbeam hypervoice leafstorm leechseed lightscreen memento
    mirrorcoat petalblizzard petaldance pollenpuff protect psychup reflect rest safeguard seedbomb sleeptalk solarbeam
    solarblade strengthsap substitute sunnyday sweetscent synthesis terrainpulse trailblaze weatherball`,
  baxcalibur: `
    aerialace aquatail avalanche bite blizzard bodypress bodyslam breakingswipe brickbreak bulldoze crunch dig
    doubleedge dracometeor dragoncheer dragonclaw dragondance dragonpulse dragonrush dragontail earthquake endure
    facade focusenergy freezedry frostbreath gigaimpact glaiverush helpinghand highhorsepower hyperbeam icebeam
    icefang iceshard iciclecrash iciclespear icywind ironhead outrage protect raindance rest scaleshot scaryface
    sleeptalk snowscape stompingtantrum substitute swordsdance thunderfang zenheadbutt`,
  cinderace: `
    acrobatics agility assurance batonpass blastburn blazekick bounce bulkup burningjealousy coaching counter
    courtchange doubleedge electroball endure facade feint fireblast firefang firepunch firespin flamecharge
    flamethrower flareblitz fling focusblast focusenergy gigaimpact gunkshot heatwave helpinghand highjumpkick
    hyperbeam ironhead lowkick lowsweep megakick mudshot mudslap overheat protect pyroball quickattack rest reversal
    round scorchingsands shadowball sleeptalk smackdown snarl snore substitute suckerpunch sunnyday superfang
    swordsdance taunt temperflare trailblaze uturn weatherball willowisp zenheadbutt`,
  farfetchd: `
    acrobatics aerialace agility aircutter airslash attract batonpass bodyslam bravebird brutalswing closecombat covet
    curse dualwingbeat endure facade featherdance feint finalgambit firstimpression flail fly focusenergy heatwave
    helpinghand irontail knockoff leafblade nightslash poisonjab protect quickattack rest roost round simplebeam
    skyattack slash sleeptalk snore solarblade steelwing substitute sunnyday swordsdance thief throatchop trailblaze
    uproar uturn`,
  gogoat: `
    aerialace bodyslam brickbreak bulkup bulldoze bulletseed dig doubleedge earthquake endeavor endure energyball
    facade gigadrain gigaimpact grassknot grassyglide grassyterrain growth helpinghand highhorsepower hornleech
    hyperbeam irontail leafblade leafstorm leechseed megahorn milkdrink mudshot mudslap payback playrough protect
    raindance rest roar rockslide round seedbomb sleeptalk snore solarbeam stompingtantrum substitute sunnyday
    superpower surf synthesis throatchop trailblaze wildcharge worryseed zenheadbutt`,
  golisopod: `
    agility aquajet assurance attract blizzard brickbreak bugbite bugbuzz bulkup chillingwater closecombat darkpulse
    dive doublehit drillrun endure facade firstimpression fling focusblast gigaimpact gunkshot hyperbeam icebeam
    icywind irondefense ironhead leechlife liquidation muddywater mudshot nightslash payback pinmissile poisonjab
    pounce protect raindance razorshell rest rockslide rocktomb round scald screech shadowclaw skittersmack slash
    sleeptalk sludgebomb sludgewave snarl snore spikes spite strugglebug substitute suckerpunch surf swordsdance taunt
    throatchop uturn venoshock waterfall wideguard xscissor`,
  grapploct: `
    attract bind bodyslam brickbreak brutalswing bulkup chillingwater circlethrow closecombat coaching detect dig dive
    drainpunch endure facade feint focusblast gigaimpact hydropump hyperbeam icepunch liquidation machpunch muddywater
    mudshot octolock painsplit payback protect rest reversal round scaryface seismictoss skittersmack sleeptalk snore
    soak stompingtantrum stormthrow substitute suckerpunch superpower surf taunt topsyturvy waterfall whirlpool`,
  indeedee: `
    afteryou bodyslam calmmind dazzlinggleam drainingkiss drainpunch encore endure energyball expandingforce
    extrasensory facade fakeout futuresight gravity healingwish helpinghand hypervoice imprison lastresort magicroom
    mysticalfire playrough powersplit powerswap protect psychic psychicnoise psychicterrain psychup psyshock rest
    round shadowball skillswap sleeptalk snore storedpower substitute terrainpulse triattack trick trickroom wish
    wonderroom zenheadbutt`,
  indeedeef: `
    alluringvoice batonpass bodyslam calmmind charm dazzlinggleam drainingkiss drainpunch endure energyball facade
    fakeout followme futuresight guardsplit guardswap healingwish healpulse helpinghand hypervoice imprison
    lightscreen mysticalfire playrough protect psychic psychicterrain psychup psyshock reflect rest round safeguard
    shadowball sing skillswap sleeptalk snore storedpower substitute terrainpulse trick trickroom wish zenheadbutt`,
  inteleon: `
    acrobatics agility aircutter airslash aquajet aquaring batonpass bind blizzard bounce breakingswipe chillingwater
    darkpulse dive doubleteam endure facade fellstinger fling flipturn focusenergy gigaimpact haze hydrocannon
    hydropump hyperbeam icebeam iceshard iciclespear icywind lightscreen liquidation muddywater mudshot protect
    psychup raindance reflect rest round scald scaleshot shadowball skittersmack sleeptalk smackdown snipeshot snore
    snowscape soak substitute suckerpunch surf swordsdance taunt tearfullook uturn vacuumwave waterfall waterpulse
    weatherball whirlpool`,
  mabosstiff: `
    bite bodyslam comeuppance crunch curse darkpulse destinybond dig doubleedge endeavor endure facade faketears
    firefang focusenergy gigaimpact helpinghand hyperbeam hypervoice icefang jawlock lashout outrage painsplit payback
    playrough protect psychicfangs raindance rest reversal roar scaryface sleeptalk snarl spite substitute sunnyday
    swagger taunt thief thunderfang trailblaze wildcharge`,
  mrmime: `
    allyswitch attract batonpass bodyslam brickbreak calmmind chargebeam charm confuseray copycat dazzlinggleam
    drainpunch encore endure energyball expandingforce facade fakeout firepunch fling focusblast foulplay futuresight
    gigaimpact grassknot guardswap helpinghand hyperbeam hypnosis icepunch icywind irondefense lightscreen magicroom
    megakick mistyterrain mysticalfire nastyplot payback powersplit powerswap protect psychic psychicterrain psyshock
    quickguard raindance recycle reflect rest roleplay round safeguard shadowball skillswap sleeptalk snore solarbeam
    storedpower substitute suckerpunch sunnyday taunt teeterdance thief thunder thunderbolt thunderpunch thunderwave
    tickle torment trick trickroom uproar wideguard wonderroom zenheadbutt`,
  pawmot: `
    agility batonpass bite bodypress brickbreak bulkup charge chargebeam charm closecombat coaching crunch dig
    discharge doubleedge doubleshock eerieimpulse electricterrain electroball electroweb encore endure entrainment
    facade fakeout firepunch fling focusblast focuspunch gigaimpact grassknot helpinghand hyperbeam icepunch knockoff
    lowkick lowsweep machpunch nuzzle playrough protect quickattack raindance rest revivalblessing rocktomb seedbomb
    sleeptalk substitute sunnyday supercellslam superfang sweetkiss thief throatchop thunder thunderbolt thunderfang
    thunderpunch thunderwave upperhand voltswitch wildcharge wish`,
  perrserker: `
    aerialace amnesia assurance batonpass bite bodyslam brickbreak bulkup charm chillingwater closecombat covet crunch
    curse darkpulse dig doubleedge endeavor endure facade fakeout faketears flail flashcannon fling foulplay
    gigaimpact gunkshot gyroball heavyslam helpinghand hyperbeam hypervoice irondefense ironhead irontail knockoff
    lashout metalburst metalsound nastyplot nightslash payback playrough protect raindance rest round screech seedbomb
    shadowball shadowclaw slash sleeptalk snore spikes spite stealthrock steelbeam substitute sunnyday swagger
    swordsdance taunt thief thrash throatchop thunder thunderbolt thunderwave trailblaze uproar uturn xscissor`,
  persian: `
    aerialace agility amnesia assurance bite bodyslam charm chillingwater covet darkpulse dig doubleedge doubleteam
    endeavor endure facade fakeout faketears feint flail foulplay gigaimpact gunkshot helpinghand hyperbeam hypervoice
    hypnosis icywind irontail knockoff lashout lastresort nastyplot painsplit payback playrough powergem protect
    psychup raindance rest roar round screech seedbomb shadowball shadowclaw skittersmack slash sleeptalk snarl snore
    spite substitute sunnyday switcheroo taunt thief throatchop thunder thunderbolt thunderwave trailblaze uproar
    uturn waterpulse`,
  persianalola: `
    aerialace agility amnesia assurance beatup bite bodyslam burningjealousy charm chillingwater confuseray covet
    curse darkpulse dig doubleedge doubleteam endeavor endure facade fakeout faketears feint flail flatter foulplay
    gigaimpact gunkshot helpinghand hyperbeam hypervoice hypnosis icywind irontail knockoff lashout nastyplot
    nightslash partingshot payback playrough powergem protect psychup quash raindance rest roar round screech seedbomb
    shadowball shadowclaw skittersmack slash sleeptalk smackdown snarl snore spite substitute sunnyday switcheroo
    taunt thief throatchop thunder thunderbolt thunderwave trailblaze uproar uturn waterpulse`,
  pincurchin: `
    acupressure assurance bodyslam charge chargebeam chillingwater curse discharge electricterrain electroball
    electroweb endure facade gigaimpact hex hydropump hyperbeam liquidation memento muddywater painsplit payback
    pinmissile poisonjab protect raindance recover rest reversal risingvoltage round scald selfdestruct sleeptalk
    snore spikes substitute suckerpunch supercellslam surf throatchop thunder thunderbolt thunderwave toxicspikes
    venoshock wildcharge zingzap`,
  rillaboom: `
    acrobatics assurance bodypress bodyslam boomburst brickbreak brutalswing bulkup bulldoze bulletseed doubleedge
    doublehit drainpunch drumbeating earthpower earthquake endeavor endure energyball facade fakeout fling focusblast
    focusenergy focuspunch frenzyplant gigadrain gigaimpact grassknot grassyglide grassyterrain growth hammerarm
    highhorsepower hyperbeam hypervoice knockoff leafstorm leechseed lowkick lowsweep megakick mudshot nobleroar
    protect rest round scaryface screech seedbomb sleeptalk snarl snore solarbeam solarblade stompingtantrum
    substitute sunnyday superpower swordsdance taunt thief trailblaze uproar uturn woodhammer worryseed`,
  salamence: `
    aerialace airslash bite bodyslam breakingswipe brickbreak brutalswing bulldoze crunch doubleedge dracometeor
    dragoncheer dragonclaw dragondance dragonpulse dragonrush dragontail dualwingbeat earthquake endure facade
    fireblast firefang firespin flamethrower fly focusenergy gigaimpact heatwave helpinghand hurricane hydropump
    hyperbeam hypervoice irondefense ironhead irontail mudslap outrage protect psychicfangs raindance rest roar
    rockslide rocktomb roost round scaryface shadowclaw slash sleeptalk snore steelwing stoneedge substitute sunnyday
    tailwind temperflare thrash thunderfang zenheadbutt`,
  sirfetchd: `
    aerialace assurance attract bodyslam bravebird brickbreak brutalswing closecombat coaching counter covet curse
    defog detect doubleedge dualwingbeat endure facade featherdance feint finalgambit firstimpression flail
    focusenergy grassyglide helpinghand irondefense knockoff leafblade meteorassault nightslash poisonjab protect
    quickattack quickguard rest round simplebeam skyattack slash sleeptalk snore solarblade steelwing substitute
    sunnyday superpower swordsdance throatchop`,
  squawkabilly: `
    aerialace aircutter airslash bravebird copycat doubleedge dualwingbeat endeavor endure facade faketears
    featherdance finalgambit flatter fly foulplay gigaimpact heatwave helpinghand hurricane hyperbeam hypervoice
    lashout lunge partingshot pounce protect quickattack rest reversal roost scaryface seedbomb sleeptalk substitute
    sunnyday swagger tailwind taunt thief torment uproar uturn`,
  swalot: `
    acidarmor acidspray amnesia belch bodypress bodyslam brickbreak bulldoze bulletseed clearsmog corrosivegas curse
    destinybond doubleedge earthquake encore endure facade firepunch fling gastroacid gigadrain gigaimpact gunkshot
    helpinghand hyperbeam icebeam icepunch knockoff mudshot mudslap painsplit poisonjab protect raindance rest round
    seedbomb selfdestruct shadowball skittersmack sleeptalk sludgebomb sludgewave snore solarbeam spitup stockpile
    stuffcheeks substitute sunnyday swallow swordsdance thief thunderpunch thunderwave toxic toxicspikes venoshock
    waterpulse yawn zenheadbutt`,
  thievul: `
    acrobatics agility assurance attract batonpass beatup burningjealousy crunch darkpulse dig doubleteam endure
    facade faketears firefang firstimpression foulplay gigaimpact grassknot howl hyperbeam icefang knockoff lashout
    mudshot nastyplot nightslash partingshot playrough protect psychic quickattack quickguard rest roar round screech
    shadowball shadowclaw sleeptalk snarl snore substitute suckerpunch tailslap taunt thief thunderfang torment
    trailblaze uturn`,
  toxtricity: `
    acidspray belch boomburst brickbreak charge chargebeam charm discharge drainpunch eerieimpulse electricterrain
    electroball electroweb encore endeavor endure facade firepunch flail fling gigaimpact gunkshot helpinghand hex
    hyperbeam hypervoice megakick metalsound nobleroar nuzzle overdrive payback poisonjab protect psychicnoise
    raindance rest risingvoltage round scaryface screech shiftgear sleeptalk sludgebomb sludgewave snarl snore
    storedpower substitute sunnyday swagger taunt tearfullook thief throatchop thunder thunderbolt thunderfang
    thunderpunch thunderwave toxic toxicspikes trailblaze uproar venoshock voltswitch wildcharge zapcannon`,
  toxtricitylowkey: `
    acidspray belch boomburst brickbreak charge chargebeam charm discharge drainpunch eerieimpulse electricterrain
    electroball electroweb encore endeavor endure facade firepunch flail fling gigaimpact gunkshot helpinghand hex
    hyperbeam hypervoice magneticflux megakick metalsound nobleroar nuzzle overdrive paraboliccharge payback poisonjab
    protect psychicnoise raindance rest risingvoltage round scaryface screech sleeptalk sludgebomb sludgewave snarl
    snore storedpower substitute sunnyday swagger taunt tearfullook thief throatchop thunder thunderbolt thunderfang
    thunderpunch thunderwave toxic toxicspikes trailblaze uproar venoshock voltswitch wildcharge`,
  wigglytuff: `
    alluringvoice amnesia batonpass blizzard bodypress bodyslam bounce brickbreak calmmind charm chillingwater copycat
    covet darkpulse dazzlinggleam dig disable doubleedge drainingkiss drainpunch encore endeavor endure energyball
    expandingforce facade faketears fireblast firepunch flamethrower fling focusblast focuspunch gigaimpact grassknot
    gravity gyroball healpulse helpinghand hyperbeam hypervoice icebeam icepunch icespinner icywind knockoff
    lastresort lightscreen magicroom megakick mistyexplosion mistyterrain moonblast nastyplot painsplit perishsong
    playrough protect psychic psychicnoise psychup psyshock raindance reflect rest round safeguard sandstorm screech
    selfdestruct shadowball sing skillswap sleeptalk snore solarbeam spitup stealthrock steelroller stockpile
    storedpower substitute sunnyday swallow sweetkiss taunt thief thunder thunderbolt thunderpunch thunderwave
    trailblaze triattack uproar waterpulse wildcharge wish zenheadbutt`,
};
