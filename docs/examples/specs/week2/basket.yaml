title: Shopping basket
criteria:
  total:
    title: The total is right
    points: 2
    partial: true
    pytest: check_basket.py
