- insert:
    - id: dsh-bridle
      name: dsh-bridle
      config: {}
