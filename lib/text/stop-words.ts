/** English words that hold a sentence together and say nothing of its subject. They are not indexed. */
export const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be because been before being both but by can could d did didn do does
  doesn doing don each for from had has have having he her here him his how i if in into is isn it its just ll m me more
  my no nor not now of on or other our re s she should so some such t than that the their them then there these they
  this those to too us ve very was wasn we were what when where which while who whom why will with would you
  your`.split(/\s+/),
);
