groups:
  - name: staging
    owner: {name: jobmarket}
  - name: history
    owner: {name: jobmarket}
  - name: enrichment
    owner: {name: jobmarket}
  - name: survival
    owner: {name: jobmarket}
  - name: marts
    owner: {name: jobmarket}
  - name: own
    owner: {name: you}
