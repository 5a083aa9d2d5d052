DAYS = 30


def refund(order):
    return pay_back(order)
