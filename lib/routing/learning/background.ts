/**
 * Prompts that are about no project. Corrections and confirmations all name one, and a model that
 * has seen nothing else would find a project in everything.
 */
export const BACKGROUND: string[] = `why does this function return the wrong value
rename the variable and update every caller
how do I reverse a list without copying it
write a unit test for the parser
what does this error message mean
can you make that shorter and less formal
explain how this algorithm works step by step
format the output as a table
is there a simpler way to write this loop
show me what changed in the last commit
move these helpers into their own file
which of the two options would you choose
find all the places where we read that setting
the script hangs when the input is empty
how many bytes are in a kilobyte
give me three alternatives for this sentence
why is the ocean salty
who wrote that famous novel about a whale
how far away is the moon
what are the rules of chess
I think you misunderstood what I asked for
that still fails in the same way
put the old version back and try something else
list the files in this folder by size
are you sure about that number
I need a regular expression for dates
what is the difference between a process and a thread
help me understand this paragraph
do the same for the other three
what should we do about the warning`.split("\n");
