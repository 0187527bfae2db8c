% Tom is a cat.
cat(tom).
% Every cat is a mammal.
mammal(X) :- cat(X).
% No mammal is a fish.
-fish(X) :- mammal(X).
Query:
fish(tom).
