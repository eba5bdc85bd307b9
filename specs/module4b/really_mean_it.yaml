title: ReallyMeanIt
files: [really mean it, mean it, mean, average, averager, avg, rmi]
clues: [averag, mean, avg, sentinel]
referee: really_mean_it.py

words:
  value: [number, numbers, num, value, values, score, scores, grade, grades, mark, marks, integer, integers, float, digit,
    data, entry, add, temperature, amount]
  result: [average, averages, averaged, mean, avg, averge, avarage, calculate, compute, result, results]
  common: [sentinel, real, decimal, places, entering, really, smallest, largest, minimum, maximum, median, student,
    students, class, exam, quiz, array, element, elements, running, divide, example, sample, subject, subjects,
    percentage, application, length]

criteria:
  average:
    title: The mean is right
    hint: Keep a total and a count, add to both for each number, and divide once the user has finished.
    mistakes:
      fractions: Real numbers include 2.5, so read them with float() and not int(). isdigit() refuses them too.
      whole: Divide with / and not //, and do not turn the mean into an int.
      miscounted: Count each number exactly once. The sentinel is no number, so it belongs in neither total nor count.
      no_mean: Once the user has finished, print the mean.
  format:
    title: The mean has two decimal places
    hint: 'Print it as f"{mean:.2f}".'
    mistakes:
      unpadded: 'round(7.0, 2) is still 7.0. To show two places every time, print it as f"{mean:.2f}".'
  sentinel:
    title: The user says when to stop, and not with a number
    hint: Stop on a word such as "done", or ask after each number whether there is another.
    mistakes:
      number: Any number could be one to average. Read the answer as text, test for a word such as "done", then convert.
      dropped: Every real number counts, 0 and negatives too. Beware of `if number:` and of isdigit().
      count: Do not fix how many numbers there are beforehand. Loop until the user says that they have finished.
      too_few: One number has a mean too, so let the user stop after the first.
