athanor-rules: 1
name: A simple check
about: One d20 against the recipe's DC, with four degrees of success. For any d20 table, and the easiest to make your own.
credit: Athanor's own
sheet:
  bonus: { label: Alchemy bonus, type: number, min: -10, max: 50, help: What you add to a d20 when you brew. }
recipe:
  dc: { label: DC, type: number, default: 15 }
  seconds: { label: Time, type: span, default: 1 day }
formulas:
  # From 0 for the worst to 3 for the best. A natural 20 or 1 moves it by one.
  degree: margin + if(natural == 20, 1, 0) - if(natural == 1, 1, 0)
lookups:
  margin:
    by: total - recipe.dc
    rows:
      - { upTo: -10, value: 0 }
      - { upTo: -1, value: 1 }
      - { upTo: 9, value: 2 }
      - { value: 3 }
works:
  brew:
    title: Brew
    about: Pay half the price for materials, and roll when the time is up.
    cost: recipe.price / 2
    stages:
      brewing:
        takes: recipe.seconds
        roll: 1d20 + {sheet.bonus}
        against: recipe.dc
        outcomes:
          - { when: degree >= 3, say: It runs so clear that there is enough for two., make: 2, end: triumph }
          - { when: degree == 2, say: It is bottled and shelved., make: 1, end: success }
          - { when: degree == 1, say: It curdles. Half of the materials can be saved., refund: cost / 2, end: failure }
          - { say: It boils over., damage: 1d6, table: Spills, end: disaster }
    endings: { triumph: success, success: success, failure: failure, disaster: failure }
starter:
  sheet: { bonus: 6 }
  recipes:
    - { name: Mending draught, dc: 12, seconds: 1 day, price: 40 gp, note: It closes cuts. }
    - { name: Lamplighter's oil, dc: 10, seconds: 8 hours, price: 10 gp, note: "It burns all night, even under water." }
    - { name: Bitterleaf tonic, dc: 13, seconds: 2 days, price: 50 gp, note: It steels the drinker against poison. }
    - { name: Smoke egg, dc: 14, seconds: 1 day, price: 30 gp, note: "Thrown, it fills a room with smoke." }
    - { name: Cat's-eye drops, dc: 15, seconds: 3 days, price: 120 gp, note: The dark is no darker than dusk. }
    - { name: Featherfoot cordial, dc: 17, seconds: 5 days, price: 200 gp, note: The drinker leaves no tracks. }
    - { name: Ogre's breakfast, dc: 20, seconds: 1 week, price: 400 gp, note: The drinker can lift a cart. }
    - { name: Ghostglass elixir, dc: 25, seconds: 2 weeks, price: 1500 gp, note: The drinker can't be seen. }
  goods:
    - { name: Mending draught, roll: 2d6, note: It restores hit points., colour: red }
    - { name: Lamplighter's oil, note: "It burns all night, even under water.", colour: yellow }
    - { name: Bitterleaf tonic, condition: Proof against poison, lasts: 1 hour, keeps: 3 months, colour: green }
    - { name: Smoke egg, note: It fills a room with smoke., shape: bomb }
    - { name: Cat's-eye drops, condition: Sees in the dark, lasts: 8 hours, shape: vial }
    - { name: Featherfoot cordial, condition: Leaves no tracks, lasts: 8 hours, colour: blue }
    - { name: Ogre's breakfast, condition: Mighty, lasts: 1 hour, keeps: 1 month, shape: jar }
    - { name: Ghostglass elixir, condition: Invisible, lasts: 10 minutes, colour: silver }
  tables:
    - name: Spills
      notation: d6
      rows:
        - { from: 1, to: 2, text: The smell will be in their hair for 1d4 + 1 days. }
        - { from: 3, to: 4, text: Their eyebrows are gone. }
        - { from: 5, to: 5, text: The cat has turned a fine shade of green. }
        - { from: 6, to: 6, text: Something glitters at the bottom of the pot., goods: 1 x Odd crystal }
