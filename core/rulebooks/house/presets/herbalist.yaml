athanor-rules: 1
name: The herbalist
about: Forage in the wild, then mix any three herbs and see what they make. For players who like to find things out.
credit: Athanor's own
sheet:
  lore:
    {
      label: Herb lore,
      type: number,
      min: -5,
      max: 20,
      default: 0,
      help: What you add to a d20 when you forage or mix.,
    }
goods:
  mending: { label: Mending, type: number, min: 0, max: 9, default: 0 }
  vigour: { label: Vigour, type: number, min: 0, max: 9, default: 0 }
  dream: { label: Dream, type: number, min: 0, max: 9, default: 0 }
  bane: { label: Bane, type: number, min: 0, max: 9, default: 0 }
formulas:
  strength: max(sum(ingredients.mending), sum(ingredients.vigour), sum(ingredients.dream), sum(ingredients.bane))
  practice: if(known, 2, 0)
works:
  forage:
    title: Forage
    about: A day in the wild. The better you roll, the more you bring home.
    recipe: none
    anywhere: true
    inputs:
      terrain: { label: Terrain, type: choice, choices: [forest, meadow, marsh], default: forest }
    stages:
      searching:
        takes: 1 day
        roll: 1d20 + {sheet.lore}
        against: 6
        outcomes:
          - { when: total >= 15, table: "The {inputs.terrain}", go: lingering }
          - {
              when: total >= 6,
              say: They come home with something in the basket.,
              table: "The {inputs.terrain}",
              end: found,
            }
          - { say: They find only nettles., end: empty-handed }
      lingering:
        outcomes:
          - { say: They come home with a full basket., table: "The {inputs.terrain}", end: plenty }
    endings: { plenty: success, found: success, empty-handed: failure }
  mix:
    title: Mix
    about: Whichever virtue is strongest in the three herbs decides the potion, and adds to your roll. Making one teaches it.
    recipe: none
    mix: { least: 3, most: 3, tag: herb }
    product: >-
      greatest("Knitting salve", sum(ingredients.mending), "Wayfarer's tea", sum(ingredients.vigour),
      "Poppy dram", sum(ingredients.dream), "Black sap", sum(ingredients.bane))
    stages:
      steeping:
        takes: 8 hours
        roll: 1d20 + {sheet.lore + strength + practice}
        against: 13
        outcomes:
          - { when: total >= 23, say: It is strong enough for two., make: 2, learn: true, end: potent }
          - { when: total >= 13, say: It is strained and stoppered., make: 1, learn: true, end: mixed }
          - { when: natural == 1, say: The fumes turn their stomach., condition: Queasy, end: spoilt }
          - { say: It goes to sludge., end: spoilt }
    endings: { potent: success, mixed: success, spoilt: failure }
starter:
  sheet: { lore: 3 }
  recipes:
    - { name: Knitting salve, price: 20 gp, note: Mix herbs whose strongest virtue is mending. }
    - { name: Wayfarer's tea, price: 15 gp, note: Mix herbs whose strongest virtue is vigour. }
    - { name: Poppy dram, price: 25 gp, note: Mix herbs whose strongest virtue is dream. }
    - { name: Black sap, price: 40 gp, note: Mix herbs whose strongest virtue is bane. }
  goods:
    - { name: Woundmoss, tags: [herb], mending: 2, price: 2 gp, keeps: 2 months, shape: herb, colour: green }
    - { name: Oakbread, tags: [herb], vigour: 2, mending: 1, keeps: 2 months, shape: mushroom, colour: brown }
    - { name: Owlcap, tags: [herb], dream: 2, bane: 1, keeps: 2 months, shape: mushroom, colour: purple }
    - { name: Heartroot, tags: [herb], mending: 4, shape: root, colour: red }
    - { name: Sunwheel, tags: [herb], vigour: 2, price: 2 gp, keeps: 2 months, shape: herb, colour: yellow }
    - { name: Lambsleaf, tags: [herb], mending: 2, dream: 1, keeps: 2 months, shape: herb, colour: silver }
    - { name: Nodding poppy, tags: [herb], dream: 3, keeps: 2 months, shape: herb, colour: red }
    - { name: Hare's spur, tags: [herb], vigour: 4, shape: root, colour: orange }
    - { name: Bogbane, tags: [herb], bane: 2, keeps: 2 months, shape: herb, colour: black }
    - { name: Leechwort, tags: [herb], mending: 1, bane: 2, keeps: 2 months, shape: herb, colour: teal }
    - { name: Mistlily, tags: [herb], dream: 2, vigour: 1, keeps: 2 months, shape: herb, colour: white }
    - { name: Widow's thumb, tags: [herb], bane: 4, shape: root, colour: black }
    - { name: Knitting salve, roll: 2d4 + 2, note: It restores hit points., shape: jar, colour: green }
    - { name: Wayfarer's tea, condition: Tireless, lasts: 1 day, colour: orange }
    - { name: Poppy dram, condition: Asleep, lasts: 8 hours, shape: vial, colour: purple }
    - { name: Black sap, roll: 2d6, note: "On a blade, it adds poison damage.", shape: vial, colour: black }
  tables:
    - name: The forest
      notation: d8
      rows:
        - { from: 1, to: 3, text: Woundmoss on a fallen trunk., goods: 1d4 x Woundmoss }
        - { from: 4, to: 5, text: A shelf of oakbread., goods: 1d3 x Oakbread }
        - { from: 6, to: 7, text: A ring of owlcaps., goods: 1d3 x Owlcap }
        - { from: 8, to: 8, text: Heartroot that a boar has turned up., goods: 1 x Heartroot }
    - name: The meadow
      notation: d8
      rows:
        - { from: 1, to: 3, text: A bank of sunwheels., goods: 1d4 x Sunwheel }
        - { from: 4, to: 5, text: Lambsleaf under the hedge., goods: 1d3 x Lambsleaf }
        - { from: 6, to: 7, text: Poppies at the edge of the corn., goods: 1d3 x Nodding poppy }
        - { from: 8, to: 8, text: Hare's spur beside a warren., goods: 1 x Hare's spur }
    - name: The marsh
      notation: d8
      rows:
        - { from: 1, to: 3, text: Bogbane among the reeds., goods: 1d4 x Bogbane }
        - { from: 4, to: 5, text: Leechwort and the leeches that go with it., goods: 1d3 x Leechwort }
        - { from: 6, to: 7, text: Mistlilies on a still pool., goods: 1d3 x Mistlily }
        - { from: 8, to: 8, text: A widow's thumb under a drowned willow., goods: 1 x Widow's thumb }
