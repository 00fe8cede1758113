:- module(rrl_stepping,
          [ afterstate/5,               % +Theory, +Facts, +Action, -Reward, -AfterFacts
            is_concurrent/1,            % +Theory
            completed_picks/4,          % +Theory, +Action, +Most, -Picks
            most_picks/2,               % +Theory, -Most
            step_fails/3,               % +Theory, +Facts, +Action
            with_facts/3,               % +Theory, +Facts, :Goal
            changed/6,                  % +Theory, +Head, +Facts, +Add, +Delete, -Next
            number_from/5,              % +Theory, +Head, +What, +Expression, -Number
            as_number/2,                % +Expression, -Number
            must_be_facts/3,            % +Theory, +Head, +Facts
            first_solution/2,           % +Theory, ?Goal
            must_not_go_wrong/3,        % +Theory, +Goal, :Run
            fault/4                     % +Theory, +Head, +Format, +Arguments
          ]).

/** <module> Calling a Prolog world's step/4, and checking what a world's clauses give

Head is always the head of the world's clause that gave the result. A refusal names its place.
*/

:- use_module(server).
:- use_module(source).
:- use_module(theory).
:- use_module(guard).
:- use_module(limits).
:- use_module(library(apply)).
:- use_module(library(lists)).

:- meta_predicate must_not_go_wrong(+, +, 0), with_facts(+, +, 0).

%!  afterstate(+Theory, +Facts, +Action, -Reward, -AfterFacts) is det.
%
%   Applies step/4 to the state Facts, which must be the facts that the theory now holds. In a world
%   with concurrent/1, a pick that does not complete the step only becomes a chosen/1 fact.

afterstate(Theory, Facts, Action, Reward, After) :-
    (   \+ is_concurrent(Theory)
    ->  stepped(Theory, Facts, Action, Reward, After)
    ;   most_picks(Theory, Most),
        completed_picks(Theory, Action, Most, Picks)
    ->  exclude(matches([chosen(_)]), Facts, Others),
        with_facts(Theory, [chosen(Action)|Picks], stepped(Theory, Others, Action, Reward, After))
    ;   Reward = 0.0,
        sort([chosen(Action)|Facts], After)
    ).

stepped(Theory, Facts, Action, Reward, After) :-
    (   first_solution(Theory, step(Action, Add, Delete, Gain))
    ->  number_from(Theory, step(Action, _, _, _), "reward", Gain, Reward),
        changed(Theory, step(Action, _, _, _), Facts, Add, Delete, After)
    ;   step_fails(Theory, Facts, Action)
    ).

%!  step_fails(+Theory, +Facts, +Action)
%
%   Refuses a world whose step/4 has no solution for an action that it allows.

step_fails(Theory, Facts, Action) :-
    fault(Theory, step(Action, _, _, _), "fails for ~q, which action/1 allows in the state ~W",
          [Action, Facts, [quoted(true), max_depth(12)]]).

%!  is_concurrent(+Theory) is semidet.
%
%   The theory is that of a world with concurrent/1. Only then is chosen/1 a fluent that the world
%   has not declared itself.

is_concurrent(Theory) :-
    fluent(Theory, chosen/1),
    \+ action_kind(Theory, chosen/1),
    \+ \+ background_clause(Theory, concurrent(_), _, _, _),
    \+ Theory:fluent(chosen/1).

%!  most_picks(+Theory, -Most) is det.
%
%   Most is the number of actions that concurrent/1 allows a step in the current state.

most_picks(Theory, Most) :-
    (   first_solution(Theory, concurrent(Found))
    ->  (   integer(Found),
            Found >= 1
        ->  Most = Found
        ;   term_text(Found, Text),
            fault(Theory, concurrent(_), "gives ~w, but a step has a whole number of actions, 1 or more", [Text])
        )
    ;   fault(Theory, concurrent(_), "fails", [])
    ).

%!  completed_picks(+Theory, +Action, +Most, -Picks) is semidet.
%
%   Picking Action completes the step, and Picks are all its actions, in standard order.

completed_picks(Theory, Action, Most, Picks) :-
    findall(Pick, Theory:chosen(Pick), Earlier),
    (   memberchk(Action, Earlier)
    ->  fault(Theory, action(Action), "allows ~q, which is already chosen; add \\+ chosen(~q)", [Action, Action])
    ;   length(Earlier, Count),
        ( Action == noop -> true ; Count + 1 >= Most ),
        sort([Action|Earlier], Picks)
    ).

%!  with_facts(+Theory, +Facts, :Goal) is semidet.
%
%   Calls Goal once, while the Facts hold too. They are actions, so their kinds may be new. If Goal
%   throws an error, they stay until the state is next set.

with_facts(Theory, Facts, Goal) :-
    show_facts(Facts, Theory, Shown),
    forget_tables_about(Theory, Facts),
    ( call(Goal) -> Result = true ; Result = false ),
    hide_facts(Shown, Theory),
    forget_tables_about(Theory, Facts),
    Result == true.

show_facts([], _, []).
show_facts([Fact|Facts], Theory, Shown) :-
    functor(Fact, Name, Arity),
    ( fluent(Theory, Name/Arity) -> true ; add_fluent(Theory, [Name, Arity]) ),
    (   Theory:Fact
    ->  Shown = Rest
    ;   assertz(Theory:Fact),
        Shown = [Fact|Rest]
    ),
    show_facts(Facts, Theory, Rest).

hide_facts([], _).
hide_facts([Fact|Facts], Theory) :-
    retractall(Theory:Fact),
    hide_facts(Facts, Theory).

%   Tabled answers that no action can change are kept, and serve all the actions of a state.
forget_tables_about(Theory, Facts) :-
    (   tabled(Theory, _),
        (   tables_see_actions(Theory)
        ;   member(Fact, Facts),
            functor(Fact, Name, Arity),
            \+ action_kind(Theory, Name/Arity)
        )
    ->  abolish_module_tables(Theory)
    ;   true
    ).

%!  number_from(+Theory, +Head, +What, +Expression, -Number) is det.
%
%   Evaluates Expression to a finite float, or refuses it. What names it, as "reward" does.

number_from(Theory, Head, What, Expression, Number) :-
    (   integer(Expression),
        abs(Expression) < 1_000_000_000
    ->  Number is float(Expression)
    ;   as_number(Expression, Number)
    ->  true
    ;   term_text(Expression, Text),
        fault(Theory, Head, "gives the ~w ~w, which is not a number", [What, Text])
    ).

%!  as_number(+Expression, -Number) is semidet.
%
%   Evaluates Expression to a finite float, or fails.

as_number(Expression, Number) :-
    (   number(Expression),
        abs(Expression) < 1.0e300
    ->  Number is float(Expression)
    ;   catch(checked(Number is float(Expression)), Error, rethrow_signal(Error)),
        abs(Number) < inf
    ).

rethrow_signal(Error) :-
    subsumes_term(error(signal(_, _), _), Error),
    throw(Error).

%!  changed(+Theory, +Head, +Facts, +Add, +Delete, -Next) is det.
%
%   Next is the ordered set Facts - Delete + Add. A fact to delete may have variables, and then
%   stands for all that match it.

changed(Theory, Head, Facts, Add, Delete, Next) :-
    must_be_facts(Theory, Head, Add),
    must_be_fluents(Theory, Head, Delete),
    exclude(matches(Delete), Facts, Kept),
    append(Add, Kept, All),
    sort(All, Next).

matches(Patterns, Fact) :-
    \+ \+ memberchk(Fact, Patterns).

%!  must_be_facts(+Theory, +Head, +Facts) is det.
%
%   Refuses anything but a list of ground facts that fluent/1 declares.

must_be_facts(Theory, Head, Facts) :-
    must_be_fluents(Theory, Head, Facts),
    (   ground(Facts)
    ->  true
    ;   term_text(Facts, Text),
        fault(Theory, Head, "gives facts with an unbound variable: ~w", [Text])
    ).

must_be_fluents(Theory, Head, Facts) :-
    (   is_list(Facts),
        maplist(callable, Facts)
    ->  true
    ;   term_text(Facts, Text),
        fault(Theory, Head, "gives ~w where a list of facts belongs", [Text])
    ),
    forall(( member(Fact, Facts), functor(Fact, Name, Arity), \+ fluent(Theory, Name/Arity) ),
           fault(Theory, Head, "uses ~q, which fluent/1 does not declare", [Name/Arity])).

%!  first_solution(+Theory, ?Goal) is semidet.
%
%   Calls one of the world's predicates once. An error in it, or a loop, becomes a refusal.

first_solution(Theory, Goal) :-
    must_not_go_wrong(Theory, Goal, solve_once(Theory, Goal, Found)),
    Found == true.

solve_once(Theory, Goal, Found) :-
    (   Theory:Goal
    ->  must_be_writable(Goal),
        Found = true
    ;   Found = false
    ).

%!  must_not_go_wrong(+Theory, +Goal, :Run) is det.
%
%   Calls Run, a goal of rrl's that calls the theory's Goal and should succeed. If it does not, the
%   refusal names Goal and the clause that is most likely at fault.

must_not_go_wrong(Theory, Goal, Run) :-
    outcome(Run, Outcome),
    (   Outcome == succeeded
    ->  true
    ;   term_text(Goal, Text),
        (   suspect(Theory, Goal, Indicator, Place)
        ->  refuse("~w: ~q went wrong in ~w: ~w", [Place, Indicator, Text, Outcome])
        ;   refuse("~w went wrong: ~w", [Text, Outcome])
        )
    ).

%!  fault(+Theory, +Head, +Format, +Arguments)
%
%   Refuses with this message, at the place of the first clause that could have given Head.

fault(Theory, Head, Format, Arguments) :-
    functor(Head, Name, Arity),
    functor(General, Name, Arity),
    once(( member(Pattern, [Head, General]),
           copy_term(Pattern, Copy),
           background_clause(Theory, Copy, _, _, Place)
         )),
    format(string(Text), Format, Arguments),
    refuse("~w: ~q ~w", [Place, Name/Arity, Text]).
