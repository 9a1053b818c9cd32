athanor-rules: 1
name: Fifth edition
about: Crafting by time and gold, with no check. For tables that play fifth edition by the book.
credit: >-
  This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC,
  available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0
  International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.
sheet:
  proficient:
    label: Proficient with the tools
    type: flag
    default: true
    help: That is alchemist's supplies, or a herbalism kit for healing. Magic potions also call for Arcana.
recipe:
  rarity:
    label: Rarity
    type: choice
    choices: [mundane, common, uncommon, rare, very rare, legendary]
    help: Plain gear is mundane.
  time:
    label: Brewing time
    type: span
    optional: true
    help: Leave it empty for the usual time of its rarity.
  outlay:
    label: Cost to brew
    type: money
    optional: true
    help: Leave it empty for the usual cost of its rarity.
lookups:
  materials:
    by: recipe.rarity
    rows:
      - { is: mundane, value: recipe.price / 2 }
      - { is: common, value: 25 gp }
      - { is: uncommon, value: 100 gp }
      - { is: rare, value: 1000 gp }
      - { is: very rare, value: 10000 gp }
      - { is: legendary, value: 50000 gp }
  labour:
    by: recipe.rarity
    rows:
      - { is: mundane, value: "max(1 day, ceil(recipe.price / 10 gp) * 1 day)" }
      - { is: common, value: 2.5 days }
      - { is: uncommon, value: 5 days }
      - { is: rare, value: 25 days }
      - { is: very rare, value: 62.5 days }
      - { is: legendary, value: 125 days }
works:
  brew:
    title: Brew
    about: Pay for the materials and spend the time. It can't fail, and a helper halves the time.
    helpers: 1
    needs:
      - { that: sheet.proficient, else: Only someone who is proficient with the tools can make this. }
      - { that: count(helpers.proficient) == count(helpers), else: A helper must be proficient with the tools too. }
    cost: if(recipe.outlay > 0, recipe.outlay, materials)
    stages:
      brewing:
        takes: if(recipe.time > 0, recipe.time, labour) / (1 + count(helpers))
        outcomes:
          - { say: It is bottled and shelved., make: 1, end: done }
    endings: { done: success }
starter:
  recipes:
    - { name: Potion of Healing, rarity: common, time: 1 day, price: 50 gp }
    - { name: Potion of Greater Healing, rarity: uncommon, price: 200 gp }
    - { name: Potion of Superior Healing, rarity: rare, price: 2000 gp }
    - { name: Potion of Supreme Healing, rarity: very rare, price: 20000 gp }
    - { name: Acid, rarity: mundane, price: 25 gp }
    - { name: Alchemist's Fire, rarity: mundane, price: 50 gp }
    - { name: Antitoxin, rarity: mundane, price: 50 gp }
    - { name: Basic Poison, rarity: mundane, price: 100 gp }
    - { name: Oil, rarity: mundane, price: 1 sp }
    - { name: Perfume, rarity: mundane, price: 5 gp }
    - { name: Potion of Climbing, rarity: common, price: 50 gp }
    - { name: Oil of Slipperiness, rarity: uncommon, price: 200 gp }
    - { name: Philter of Love, rarity: uncommon, price: 200 gp }
    - { name: Potion of Animal Friendship, rarity: uncommon, price: 200 gp }
    - { name: Potion of Growth, rarity: uncommon, price: 200 gp }
    - { name: Potion of Hill Giant Strength, rarity: uncommon, price: 200 gp }
    - { name: Potion of Poison, rarity: uncommon, price: 200 gp }
    - { name: Potion of Resistance, rarity: uncommon, price: 200 gp }
    - { name: Potion of Water Breathing, rarity: uncommon, price: 200 gp }
    - { name: Elixir of Health, rarity: rare, price: 2000 gp }
    - { name: Oil of Etherealness, rarity: rare, price: 2000 gp }
    - { name: Potion of Clairvoyance, rarity: rare, price: 2000 gp }
    - { name: Potion of Diminution, rarity: rare, price: 2000 gp }
    - { name: Potion of Gaseous Form, rarity: rare, price: 2000 gp }
    - { name: Potion of Heroism, rarity: rare, price: 2000 gp }
    - { name: Potion of Invisibility, rarity: rare, price: 2000 gp }
    - { name: Potion of Invulnerability, rarity: rare, price: 2000 gp }
    - { name: Potion of Mind Reading, rarity: rare, price: 2000 gp }
    - { name: Oil of Sharpness, rarity: very rare, price: 20000 gp }
    - { name: Potion of Flying, rarity: very rare, price: 20000 gp }
    - { name: Potion of Longevity, rarity: very rare, price: 20000 gp }
    - { name: Potion of Speed, rarity: very rare, price: 20000 gp }
    - { name: Potion of Vitality, rarity: very rare, price: 20000 gp }
    - { name: Potion of Storm Giant Strength, rarity: legendary, price: 100000 gp }
  goods:
    - { name: Potion of Healing, price: 50 gp, roll: 2d4 + 2, note: It restores hit points. }
    - { name: Potion of Greater Healing, roll: 4d4 + 4, note: It restores hit points. }
    - { name: Potion of Superior Healing, roll: 8d4 + 8, note: It restores hit points. }
    - { name: Potion of Supreme Healing, roll: 10d4 + 20, note: It restores hit points. }
    - { name: Acid, price: 25 gp, roll: 2d6, note: "Thrown, it deals acid damage." }
    - {
        name: Alchemist's Fire,
        price: 50 gp,
        roll: 1d4,
        note: "Thrown, it deals fire damage and sets its target alight.",
      }
    - { name: Antitoxin, price: 50 gp, condition: Advantage against being poisoned, lasts: 1 hour }
    - { name: Basic Poison, price: 100 gp, roll: 1d4, note: "On a blade, it adds poison damage." }
    - { name: Oil, price: 1 sp }
    - { name: Perfume, price: 5 gp }
    - { name: Potion of Climbing, condition: Climbs as fast as walking, lasts: 1 hour }
    - { name: Oil of Slipperiness, condition: Moves freely, lasts: 8 hours }
    - { name: Philter of Love, condition: Charmed, lasts: 1 hour }
    - { name: Potion of Growth, condition: Enlarged, lasts: 10 minutes }
    - { name: Potion of Hill Giant Strength, condition: Strength 21, lasts: 1 hour }
    - { name: Potion of Poison, roll: 4d6, note: It deals poison damage to whoever drinks it. }
    - { name: Potion of Resistance, condition: Resists one type of damage, lasts: 1 hour }
    - { name: Potion of Water Breathing, condition: Breathes water, lasts: 1 day }
    - { name: Oil of Etherealness, condition: Ethereal, lasts: 1 hour }
    - { name: Potion of Gaseous Form, condition: Gaseous, lasts: 1 hour }
    - { name: Potion of Heroism, condition: Blessed, lasts: 1 hour, note: It also gives 10 temporary hit points. }
    - { name: Potion of Invisibility, condition: Invisible, lasts: 1 hour }
    - { name: Potion of Invulnerability, condition: Resists all damage, lasts: 1 minute }
    - { name: Potion of Mind Reading, condition: Detects thoughts, lasts: 10 minutes }
    - { name: Potion of Flying, condition: Flying, lasts: 1 hour }
    - { name: Potion of Speed, condition: Hasted, lasts: 1 minute }
    - { name: Potion of Storm Giant Strength, condition: Strength 29, lasts: 1 hour }
