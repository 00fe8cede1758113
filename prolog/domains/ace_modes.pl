:- module(rrl_ace_modes,
          [ expand_modes/3,             % +Theory, +Batch, -Nothing
            mode_literal/3              % +Theory, -Literal, -Place
          ]).

/** <module> The forms of ACE's modes that take their constants from the examples

They are rewritten in the forms that the refinement operator knows. A sign with no variable gets
one. A bare #, and a generator #(N * M * Variables: Goal, Test), become a list of constants.
*/

:- use_module('../core/server').
:- use_module('../core/source').
:- use_module('../core/theory').
:- use_module('../core/examples').
:- use_module('../core/guard').
:- use_module('../core/queries', [has_variable/2]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- autoload(library(solution_sequences)).
:- autoload(library(terms), [mapargs/3, mapsubterms/3]).

most_constants(500).
most_thresholds(32).

%!  mode_literal(+Theory, -Literal, -Place) is nondet.
%
%   Literal is in a test that the bias offers, with its signs.

mode_literal(Theory, Literal, Place) :-
    bias_declaration(Theory, Declaration, Place),
    declared_test(Declaration, Test),
    literal_of(Test, Literal).

literal_of(Test, Literal) :-
    callable(Test),
    (   Test = #(_, Inner)
    ->  literal_of(Inner, Literal)
    ;   is_control(Test)
    ->  arg(_, Test, Inner),
        literal_of(Inner, Literal)
    ;   Literal = Test
    ).

is_control(Test) :-
    memberchk(Test, [(_, _), (_ ; _), \+ _, not(_)]).

%!  expand_modes(+Theory, +Batch, -Nothing) is det.
%
%   Rewrites the theory's modes and lookaheads. Batch has the examples, without their labels.

expand_modes(Theory, Batch, _) :-
    forall(member(Kind, [rmode(_), lookahead(_, _)]),
           ( findall(New-Place,
                     ( bias_declaration(Theory, Kind, Place),
                       expanded(data(Theory, Batch, Place), Kind, New)
                     ),
                     All),
             retractall(rrl_theory:bias_clause(Theory, Kind, _, _)),
             forall(member(New-Place, All), assertz(rrl_theory:bias_clause(Theory, New, true, Place)))
           )).

expanded(Data, Declaration, New) :-
    (   subsumes_term(rmode(_:_), Declaration),
        Declaration = rmode(Limit:Test),
        integer(Limit)
    ->  New = rmode(Limit:Plain)
    ;   Declaration = rmode(Test)
    ->  New = rmode(Plain)
    ;   Declaration = lookahead(Trigger, Test),
        New = lookahead(Trigger, Plain)
    ),
    test(Data, Test, Plain).

test(Data, Test, Plain) :-
    (   \+ compound(Test)
    ->  Plain = Test
    ;   Test = #(Generator, Inner)
    ->  generated(Data, Generator, Variables, Values),
        test(Data, Inner, Rest),
        Plain = ([Variables] = #(Values), Rest)
    ;   is_control(Test)
    ->  mapargs(test(Data), Test, Plain)
    ;   memberchk(Test, [_ >= Bound, _ =< Bound, _ > Bound, _ < Bound]),
        Bound == #
    ->  Plain = Test
    ;   literal(Data, Test, Plain)
    ).

literal(Data, Literal, Plain) :-
    Literal =.. [Name|Marks],
    maplist(argument, Marks, Arguments, Pattern),
    term_variables(Literal, Written),
    include(var, Arguments, Bare),
    exclude(has_variable(Written), Bare, Variables),
    Signed =.. [Name|Arguments],
    (   Variables == []
    ->  Plain = Signed
    ;   Goal =.. [Name|Pattern],
        commonest(Data, Variables, Goal, Values),
        Plain = ([Variables] = #(Values), Signed)
    ).

%   argument(+Mark, -Argument, -Pattern): Pattern matches a fact's argument in that place.

argument(Mark, Argument, Pattern) :-
    (   Mark == #
    ->  Argument = Pattern
    ;   atom(Mark),
        memberchk(Mark, [+, -, +-, \])
    ->  Argument =.. [Mark, _]
    ;   Argument = Mark,
        ( atomic(Mark) -> Pattern = Mark ; true )
    ).

commonest(Data, Variables, Goal, Values) :-
    findall(Variables, answer(Data, Variables, Goal), All),
    msort(All, Sorted),
    clumped(Sorted, Counted),
    sort(2, @>=, Counted, Ranked),
    most_constants(Most),
    findall(Value, limit(Most, member(Value-_, Ranked)), Values),
    must_have_values(Data, Goal, Values).

generated(Data, Generator, Variables, Values) :-
    (   generator(Generator, Most, Variables, Written)
    ->  mapsubterms(with_thresholds(Data), Written, Goal),
        findall(Variables, limit(Most, distinct(Variables, answer(Data, Variables, Goal))), Values),
        must_have_values(Data, Written, Values)
    ;   Data = data(_, _, Place),
        refuse("~w: write a generator as #(N * M * Variables: Goal, Test)", [Place])
    ).

generator(Generator, Most, Variables, Goal) :-
    subsumes_term(_:_, Generator),
    Generator = Counted:Goal,
    callable(Goal),
    most_constants(Cap),
    (   subsumes_term(_ * _, Counted)
    ->  Counted = Counts * Variables,
        ( subsumes_term(_ * _, Counts) -> Counts = N * M ; Counts-1 = N-M ),
        maplist(count(Cap), [N, M], [Examples, Each]),
        Wanted is Examples * Each
    ;   Variables-Wanted = Counted-Cap
    ),
    Most is min(Cap, Wanted).

count(Cap, Written, Count) :-
    (   Written == inf
    ->  Count = Cap
    ;   integer(Written),
        Written > 0,
        Count = Written
    ).

%   answer(+Data, ?Variables, +Goal): each distinct ground answer in each example in turn.

answer(data(Theory, Batch, Place), Variables, Goal) :-
    must_be_defined(Theory, Goal, Place),
    translated(Theory, Theory, any, Goal, Runnable),
    example(Theory, Batch),
    outcome(findall(Variables, Theory:Runnable, Found), Outcome),
    (   string(Outcome)
    ->  refuse("~w: this mode's constants cannot be found, as ~w", [Place, Outcome])
    ;   list_to_set(Found, Distinct),
        member(Variables, Distinct),
        ground(Variables)
    ).

must_have_values(data(_, _, Place), Goal, Values) :-
    (   Values == []
    ->  term_text(Goal, [], Text),
        refuse("~w: ~w gives no constant in any example; list them, as in #[a, b]", [Place, Text])
    ;   true
    ).

%   ACE's threshold/3 gives each cut between a quantity's values, and discretized/3 their list.

with_thresholds(Data, Goal, Replaced) :-
    compound(Goal),
    Data = data(Theory, _, _),
    \+ is_own(Theory, Goal),
    (   Goal = threshold(Query, Variables, Cut)
    ->  Replaced = member(Cut, Cuts)
    ;   Goal = discretized(Query, Variables, List),
        Replaced = (List = Cuts)
    ),
    term_variables(Variables, Listed),
    findall(Number, ( answer(Data, Listed, Query), member(Number, Listed), number(Number) ), All),
    msort(All, Sorted),
    findall(Middle, ( nextto(Low, High, Sorted), middle(Low, High, Middle) ), Middles),
    spread(Middles, Cuts).

middle(Low, High, Middle) :-
    Low < High,
    Middle is (Low + High) / 2.0.

spread(All, Chosen) :-
    length(All, Count),
    most_thresholds(Most),
    findall(Each,
            ( nth1(Rank, All, Each), Rank * Most // Count > (Rank - 1) * Most // Count ),
            Chosen).
