groups:
  - name: staging
    owner: {name: jobmarket}
  - name: history
    owner: {name: jobmarket}
  - name: reading
    owner: {name: jobmarket}
  - name: analysis
    owner: {name: jobmarket}
  - name: marts
    owner: {name: jobmarket}
