% Lists every predicate that SWI-Prolog defines or can autoload, as a line of Name/Arity each.

:- initialization(main, main).

main :-
    forall(distinct(Name/Arity, known(Name, Arity)), format("~q~n", [Name/Arity])).

known(Name, Arity) :-
    (   predicate_property(system:Head, defined)
    ;   '$in_library'(Name, Arity, _),
        functor(Head, Name, Arity)
    ),
    functor(Head, Name, Arity).
