def get_total(prices, discount=0):
    return sum(prices) * (1 - discount / 100)
