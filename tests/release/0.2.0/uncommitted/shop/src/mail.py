SUBJECT = "Your order or refund"
