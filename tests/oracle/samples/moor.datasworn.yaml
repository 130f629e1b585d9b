datasworn_version: "0.1.0"
oracles:
  moor:
    name: Moor
    _source: &source
      title: A fixture
    contents:
      answer:
        name: Answer
        _source:
          <<: *source
          page: 2
        rows:
          - &no {min: 1, max: 75, text: No}
          - {<<: *no, min: 76, max: 100, text: "Yes, see [Bogs](id:moor/bogs)"}
          - {min: null, max: null, text: Never}
    collections:
      bogs:
        name: Bogs
        contents:
          depth:
            name: Depth
            dice: 1d4
            rows:
              - {roll: {min: 1, max: 1}, text: Ankle, text2: a nuisance}
              - {roll: {min: 2, max: 4}, text: Neck}
              - {roll: null, text: Bottomless}
