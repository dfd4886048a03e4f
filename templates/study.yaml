name: x
