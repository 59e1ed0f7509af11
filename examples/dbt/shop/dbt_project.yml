name: shop
config-version: 2
