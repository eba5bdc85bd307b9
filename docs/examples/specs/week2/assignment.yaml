title: Week 2
problems: [savings, initials, stack, basket, test_leap, digit_sum, countdown, dice]
late: {deadline: 2030-06-20, percent_per_day: 10}
