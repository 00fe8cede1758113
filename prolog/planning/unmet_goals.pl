:- module(rrl_unmet_goals,
          [ unmet_goals/3               % +Theory, +FactsText, -Count
          ]).

/** <module> How far a state is from its goal, for a search that runs in Prolog
*/

:- use_module('../core/theory').
:- use_module('../core/examples').
:- use_module('../core/stepping', [must_not_go_wrong/3]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(lists), [member/2]).

%!  unmet_goals(+Theory, +FactsText, -Count) is det.
%
%   Count is how many goal_ facts do not hold in the state, plus how many unwanted_ facts do.

unmet_goals(Theory, FactsText, Count) :-
    term_string(Facts, FactsText),
    sort(Facts, State),
    enter_state(Theory, State),
    must_not_go_wrong(Theory, done, unmet(Theory, Count)).

unmet(Theory, Count) :-
    aggregate_all(count,
                  ( fluent(Theory, Asking/Arity),
                    member(Prefix, [goal_, unwanted_]),
                    atom_concat(Prefix, Name, Asking),
                    once(theory_predicate(Theory, Name/Arity)),
                    length(Arguments, Arity),
                    Goal =.. [Asking|Arguments],
                    Fact =.. [Name|Arguments],
                    Theory:Goal,
                    ( Theory:Fact -> Prefix == unwanted_ ; Prefix == goal_ )
                  ),
                  Count).
