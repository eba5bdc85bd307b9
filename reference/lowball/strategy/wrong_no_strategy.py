# fails: legal, screen, responds
print("My pick is 2")
