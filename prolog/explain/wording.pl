:- module(rrl_wording,
          [ rule_texts/2,               % +Rules, -Texts
            variable_names/4,           % +Scope, +Bodies, -All, -Used
            name_variables/4,           % +Bodies, +Singles, +Names0, -Names
            fresh_name/3,               % +Choices, +Names, -Name
            with_capital/2,             % +Word, -Capitalised
            denial/2,                   % +Goal, -Denied
            goal_text/3,                % +Names, +Goal, -Text
            mentioned/3,                % +Theory, +Queries, -Names
            unsupplied/3                % +Theory, +Queries, -Names
          ]).

/** <module> Writing rules for people to read, with named variables
*/

:- use_module('../core/source').
:- use_module('../core/theory').
:- use_module('../core/queries').
:- use_module(library(apply)).
:- use_module(library(lists)).

%!  rule_texts(+Rules, -Texts) is det.
%
%   Texts has [Scope, Head, Bodies] for each rule, [ScopeText, Queries]. Head is the scope with `_`
%   for unused variables, and each query has a body [Goals, Number]. The scope's variables are named
%   after its predicates, numbers N, M, ... and other objects X, Y, ... No two queries use one name
%   for their own variables.

rule_texts(Rules, Texts) :-
    maplist(rule_text, Rules, Texts).

rule_text([ScopeText, Queries], [Text, Head, Bodies]) :-
    parse_goals(ScopeText, [], Scope, []),
    maplist(parse_query_goals(ScopeText, Scope), Queries, Parsed),
    variable_names(Scope, Parsed, Names, UsedNames),
    term_text(Scope, Names, Text),
    term_text(Scope, UsedNames, Head),
    maplist(body_text(Names), Parsed, Bodies).

%!  variable_names(+Scope, +Bodies, -All, -Used) is det.
%
%   All names the variables of Scope, and the repeated ones of Bodies, each Goals-Number. Used is
%   All without the scope's variables that occur only once.

variable_names(Scope, Bodies, All, Used) :-
    term_variables(Scope, Shared),
    foldl(name_shared(Scope), Shared, [], SharedNames),
    term_singletons(Scope-Bodies, Singles),
    name_variables(Bodies, Singles, SharedNames, All),
    exclude(names_one_of(Singles), All, Used).

%!  name_variables(+Bodies, +Singles, +Names0, -Names) is det.
%
%   Adds a name for each variable of the Bodies that has none, and is not among the Singles.

name_variables(Bodies, Singles, Names0, Names) :-
    term_variables(Names0, Named),
    term_variables(Named-Bodies, Variables),
    append(Named, Own, Variables),
    exclude(has_variable(Singles), Own, Repeated),
    foldl(body_numbers, Bodies, [], Numbers),
    foldl(name_own(Numbers), Repeated, Names0, Names).

names_one_of(Variables, _=Variable) :-
    has_variable(Variables, Variable).

name_shared(Scope, Variable, Names, [Name=Variable|Names]) :-
    once(( sub_term(Literal, Scope), compound(Literal), arg(_, Literal, Own), Own == Variable )),
    functor(Literal, Predicate, Arity),
    sub_atom(Predicate, 0, 1, _, Initial),
    upcase_atom(Initial, Capital),
    (   Arity =:= 1,
        char_type(Capital, upper(_)),
        Capital \== Initial
    ->  fresh_name([Capital, 'A', 'B', 'C'], Names, Name)
    ;   fresh_name(['A', 'B', 'C', 'D', 'E'], Names, Name)
    ).

name_own(Numbers, Variable, Names, [Name=Variable|Names]) :-
    (   has_variable(Numbers, Variable)
    ->  fresh_name(['N', 'M', 'K', 'L', 'J'], Names, Name)
    ;   fresh_name(['X', 'Y', 'Z', 'W', 'U'], Names, Name)
    ).

body_numbers(Goals-Number, Numbers0, Numbers) :-
    foldl(goal_numbers, Goals, [Number|Numbers0], Numbers).

goal_numbers(Goal, Numbers0, Numbers) :-
    (   is_arithmetic(Goal)
    ->  term_variables(Goal, Numbers, Numbers0)
    ;   denial(Goal, Goals)
    ->  foldl(goal_numbers, Goals, Numbers0, Numbers)
    ;   Numbers = Numbers0
    ).

%!  denial(+Goal, -Denied) is semidet.
%
%   Goal is the negation of the conjunction of the goals in Denied.

denial(Goal, Goals) :-
    subsumes_term(\+ _, Goal),
    Goal = (\+ Denied),
    conjuncts(Denied, Goals).

is_arithmetic(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=, =:=, =\=, is]).

is_comparison(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [==, \==, @<, @>, @=<, @>=]).

%!  fresh_name(+Choices, +Names, -Name) is det.
%
%   Name is the first of Choices that Names lacks, or else the first with a number added. It is
%   never V, which is kept for a rule's value.

fresh_name(Choices, Names, Name) :-
    (   member(Name, Choices)
    ;   Choices = [First|_],
        between(1, inf, Index),
        atom_concat(First, Index, Name)
    ),
    Name \== 'V',
    \+ memberchk(Name=_, Names),
    !.

%!  with_capital(+Word, -Capitalised) is det.

with_capital(Word, Capitalised) :-
    (   sub_atom(Word, 0, 1, _, Initial)
    ->  sub_atom(Word, 1, _, 0, Rest),
        upcase_atom(Initial, Capital),
        atom_concat(Capital, Rest, Capitalised)
    ;   Capitalised = Word
    ).

body_text(Names, Goals-Number, [Texts, NumberText]) :-
    maplist(goal_text(Names), Goals, Texts),
    term_text(Number, Names, NumberText).

%!  goal_text(+Names, +Goal, -Text) is det.
%
%   Text is Goal as a person would write it, with spaces around a comparison.

goal_text(Names, Goal, Text) :-
    (   ( is_arithmetic(Goal) ; is_comparison(Goal) )
    ->  Goal =.. [Operator, A, B],
        operand_text(A, Names, Left),
        operand_text(B, Names, Right),
        format(string(Text), "~w ~w ~w", [Left, Operator, Right])
    ;   denial(Goal, Goals),
        Goals \== []
    ->  maplist(goal_text(Names), Goals, Texts),
        atomic_list_concat(Texts, ', ', Joined),
        ( Texts = [_] -> Format = "\\+ ~w" ; Format = "\\+ (~w)" ),
        format(string(Text), Format, [Joined])
    ;   atom(Goal)
    ->  operand_text(Goal, Names, Text)
    ;   term_text(Goal, Names, Text)
    ).

%!  mentioned(+Theory, +Goals, -Names) is det.
%
%   Names has, for each [ScopeText, Query], the names of the theory's predicates that it reaches.

mentioned(Theory, Goals, Names) :-
    maplist(names_reached(any, Theory), Goals, Names).

%!  unsupplied(+Theory, +Goals, -Names) is det.
%
%   As mentioned/3, but only the facts that a model declares and its present world does not supply.

unsupplied(Theory, Goals, Names) :-
    maplist(names_reached(unsupplied, Theory), Goals, Names).

names_reached(Kind, Theory, Goal, Names) :-
    parse_scoped_query(Goal, Body),
    reachable_own(Theory, Body, Reached),
    findall(Text,
            ( member(Name/Arity, Reached), is_of_kind(Kind, Theory, Name/Arity), atom_string(Name, Text) ),
            Names).

is_of_kind(any, _, _).
is_of_kind(unsupplied, Theory, Name/Arity) :-
    functor(Head, Name, Arity),
    \+ is_vocabulary(Theory, Head),
    \+ background_clause(Theory, Head, _, _, _),
    \+ is_called_by_user(Theory, Head).

%   A predicate with no clauses may be a dynamic one of the user's own files.
is_called_by_user(Theory, Head) :-
    background_clause(Theory, _, Body, _, Place),
    Body \== true,
    \+ is_untrusted(Theory, Place),
    called(Theory, Body, Called),
    subsumes_term(Head, Called).
