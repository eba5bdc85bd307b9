title: Word counter
files: [word count, word counter, wc]
criteria:
  totals:
    title: Lines and words are counted
    points: 2
    hint: split() with no argument copes with several spaces in a row.
    cases:
      - data: &rhyme |
          the cat sat on the mat
          The dog sat

          the   cat sat still
        expect: {numbers: {lines: 4, words: 13}}
      - data: &song |
          row row row row your
          boat your boat your oar
        expect: {numbers: {lines: 2, words: 10}}
  commonest:
    title: The three commonest words are listed, with their counts
    points: 3
    hint: Count in a dictionary, in lower case, then sort by the counts.
    cases:
      - data: *rhyme
        expect:
          table: [[the, 4], [sat, 3], [cat, 2]]
      - data: *song
        expect:
          table: [[row, 4], [your, 3], [boat, 2]]
