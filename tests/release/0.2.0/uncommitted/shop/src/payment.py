def pay(order):
    return charge(order)
