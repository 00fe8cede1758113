:- module(rrl_refine,
          [ read_bias/2,                % +Theory, -Bias
            refinements/6,              % +Theory, +Scope, +Path, +Spent, +Anchored, -Refinements
            declarations/2              % +Theory, -Declarations
          ]).

/** <module> The refinement operator

It turns the bias, and the tests that hold on the way to a node, into the tests that could come
next. docs/bias.md describes the declarations.
*/

:- use_module('../core/server').
:- use_module('../core/source').
:- use_module('../core/theory').
:- use_module('../core/queries').
:- use_module(library(apply)).
:- use_module(library(lists)).
:- autoload(library(pairs)).

%!  read_bias(+Theory, -Bias) is det.
%
%   Checks the theory's bias, and describes it for Python: the scopes, each with its predicates'
%   names; the linear features; the tests of root/1; the modes, each with its limit of uses on a
%   path and its place in a file; and the place of a declaration that needs afterstates, or null.

read_bias(Theory, _{scopes: Scopes, linear: Linear, roots: Roots, modes: Modes,
                    looks_ahead: LooksAhead}) :-
    forall(declared_goal(Theory, Goal, Place),
           ( must_be_defined(Theory, Goal, Place), must_be_allowed(Theory, Goal, Place) )),
    findall([Text, Names],
            ( bias_declaration(Theory, scope(Scope), _),
              describe_scope(Scope, Text),
              conjuncts(Scope, Parts),
              findall(Name, ( member(Part, Parts), functor(Part, Name, _) ), Names)
            ),
            Scopes),
    (   declared_goal(Theory, Declared, At),
        reachable(Theory, Declared, Reached),
        memberchk(after/1, Reached)
    ->  format(string(LooksAhead), "~w", [At])
    ;   LooksAhead = null
    ),
    findall(Query, linear_term(Theory, Query), Linear),
    findall(Root, root(Theory, Root), Roots),
    findall(Mode, described_mode(Theory, Mode), Modes).

described_mode(Theory, [Limit, Where, Text, Clash, IsLinear]) :-
    mode(Theory, Template, Limit, Place),
    format(string(Where), "~w", [Place]),
    once(phrase(unmarked(Template, Goal), _)),
    truth(( bias_declaration(Theory, feature(_), Place), binds_freely(Template) ), IsLinear),
    term_text(Goal, [], Text),
    findall(Pattern, bias_declaration(Theory, type(Pattern), _), Patterns),
    literals(Goal, Literals),
    (   foldl(typed_arguments(Patterns), Literals, Places, []),
        \+ clash(Places, _)
    ->  Clash = null
    ;   once(foldl(typed_arguments(Patterns), Literals, Places, [])),
        once(clash(Places, Clash))
    ).

clash(Places, [One, Other]) :-
    append(_, [Variable-Type|Later], Places),
    var(Variable),
    member(Same-OtherType, Later),
    Same == Variable,
    Type \= OtherType,
    maplist(term_string, [Type, OtherType], [One, Other]).

%!  declarations(+Theory, -Declarations) is det.
%
%   What a signature needs to know of the theory: whether it has modes and scopes; each type/1 as
%   [Predicate, Types, Place, IsDefined], with null for a variable; the name of every predicate;
%   and as [Name, Arity] each predicate from outside the world's own file that nothing calls, each
%   fluent that valued/1 declares, and each intermediate fluent, which holds_now/2 draws.

declarations(Theory, _{ has_modes: HasModes, has_scopes: HasScopes, types: Types, names: Defined,
                        unused: Unused, valued: Valued, intermediate: Intermediate }) :-
    findall(Text, ( theory_predicate(Theory, Functor/_), atom_string(Functor, Text) ), Defined),
    findall([Text, Arity], ( unused(Theory, Functor/Arity), atom_string(Functor, Text) ), Found),
    list_to_set(Found, Unused),
    findall([Text, Arity],
            ( background_clause(Theory, valued(Functor/Arity), _, _, _),
              atom(Functor),
              integer(Arity),
              atom_string(Functor, Text)
            ),
            Valued),
    findall([Text, Arity],
            ( background_clause(Theory, holds_now(Fact, _), _, _, _),
              callable(Fact),
              functor(Fact, Functor, Arity),
              atom_string(Functor, Text)
            ),
            Intermediate),
    truth(mode(Theory, _, _, _), HasModes),
    truth(bias_declaration(Theory, scope(_), _), HasScopes),
    findall([Name, Names, Where, IsDefined],
            ( bias_declaration(Theory, type(Pattern), Place),
              callable(Pattern),
              Pattern =.. [Functor|Arguments],
              atom_string(Functor, Name),
              maplist(type_name, Arguments, Names),
              format(string(Where), "~w", [Place]),
              truth(predicate_property(Theory:Pattern, defined), IsDefined)
            ),
            Types).

unused(Theory, Name/Arity) :-
    once(background_clause(Theory, start(_), _, _, World:_)),
    background_clause(Theory, Head, _, _, File:_),
    File \== World,
    functor(Head, Name, Arity),
    Arity =< 4,
    \+ memberchk(Name, [prefer, avoid, forbid, says, param]),
    functor(General, Name, Arity),
    \+ ( (   background_clause(Theory, Caller, Goal, _, _),
             \+ functor(Caller, Name, Arity)
         ;   mode(Theory, Goal, _, _)
         ),
         called(Theory, Goal, General)
       ).

type_name(Type, Name) :-
    (   var(Type)
    ->  Name = null
    ;   term_text(Type, [], Name)
    ).

declared_goal(Theory, Goal, Place) :-
    (   mode(Theory, Goal, _, Place),
        Declaration = rmode(Goal)
    ;   member(Declaration, [scope(Goal), root(Goal), lookahead(_, Goal)]),
        bias_declaration(Theory, Declaration, Place)
    ),
    (   \+ callable(Goal)
    ->  refuse("~w: expected a goal, not ~q", [Place, Goal])
    ;   Goal = #(_, _)
    ->  refuse("~w: only `rrl fit` has examples to generate constants from; list them, as in #[a, b]", [Place])
    ;   Declaration \= scope(_),
        conjuncts(Goal, Goals),
        (   append(Front, [Last], Goals),
            ( subsumes_term(_ >= #, Last) ; subsumes_term(_ =< #, Last) )
        ->  true
        ;   Front = Goals
        ),
        has_stray_hash(Front)
    ->  refuse("~w: # stands only in #[a, b], or at the end of a test in N >= # or N =< #", [Place])
    ;   true
    ).

has_stray_hash(Term) :-
    (   subsumes_term(#(_), Term)
    ->  Term = #(Constants),
        \+ is_list(Constants)
    ;   compound(Term)
    ->  arg(_, Term, Argument),
        has_stray_hash(Argument)
    ;   Term == #
    ).

mode(Theory, Template, Limit, Place) :-
    bias_declaration(Theory, rmode(Declared), Place),
    (   subsumes_term(_:_, Declared),
        Declared = Limit:Template,
        integer(Limit)
    ->  true
    ;   Limit-Template = null-Declared
    ).
mode(Theory, (Goal, Number >= #), null, Place) :-
    feature(Theory, Goal, Number, Place).

feature(Theory, Goal, Number, Place) :-
    bias_declaration(Theory, feature(Goal), Place),
    (   literals(Goal, Literals),
        last(Literals, Literal),
        (   Literal = (Marked is _)
        ->  true
        ;   compound(Literal),
            functor(Literal, _, Arity),
            arg(Arity, Literal, Marked)
        ),
        (   var(Marked)
        ->  Number = Marked
        ;   Marked = -Number,
            var(Number)
        )
    ->  true
    ;   refuse("~w: a feature's last argument must be a variable, for its number", [Place])
    ).

linear_term(Theory, Query) :-
    feature(Theory, Template, Number, _),
    phrase(unmarked(Template, Goal), Marks),
    \+ memberchk(_-(+), Marks),
    conjuncts(Goal, Goals),
    describe_number(true, Goals, Number, Query).

root(Theory, [Test, Shared]) :-
    bias_declaration(Theory, root(Template), _),
    once(phrase(unmarked(Template, Goal), _)),
    conjuncts(Goal, Goals),
    describe_test(true, Goals, Test, Names),
    findall(Name, member(Name=_, Names), Shared).

%!  refinements(+Theory, +ScopeText, +Path, +SpentModes, +Anchored, -Refinements) is det.
%
%   Refinements are the candidate tests for a node, each as [Test, Shared, Mode, Length], from the
%   modes that are not in SpentModes. Path has [Literals, Shared] for each test that held on the way
%   to the node, where Shared names the variables that later tests may use. Each test is closed: it
%   repeats the path's literals that it shares variables with. If Anchored is true, it must also
%   mention one of the scope's variables.

refinements(Theory, ScopeText, Path, SpentModes, Anchored, texts(Refinements)) :-
    parse_goals(ScopeText, [], Scope, []),
    maplist(path_step(ScopeText, Scope), Path, GoalLists, SharedLists),
    append(GoalLists, PathGoals),
    term_variables(Scope-SharedLists, Available),
    findall(Pattern, bias_declaration(Theory, type(Pattern), _), Patterns),
    findall(Template, mode(Theory, Template, _, _), Templates),
    once(typed(Patterns, [Scope|PathGoals], Available, Typed)),
    findall([Test, Shared, Mode, Length],
            ( (   nth0(Mode, Templates, Template),
                  \+ memberchk(Mode, SpentModes),
                  extension(Theory, Patterns, Template, Typed, Goals, AllTyped)
              ;   followed_up(Theory, Patterns, Typed, Mode, Goals, AllTyped)
              ),
              \+ maplist(has_variable(PathGoals), Goals),
              \+ trivial(Goals),
              length(Goals, Length),
              closed_test(Scope-Anchored, PathGoals, Goals, AllTyped, Test, Shared)
            ),
            Refinements).

path_step(ScopeText, Scope, [Literals, SharedNames], Goals, Shared) :-
    append(Literals, SharedNames, Texts),
    parse_goals(ScopeText, Texts, Scope, Terms),
    same_length(Literals, Goals),
    append(Goals, Shared, Terms).

trivial(Goals) :-
    member(Goal, Goals),
    Goal =.. [Comparison, A, B],
    memberchk(Comparison, [==, \==, <, >]),
    A == B.

closed_test(Scope-Anchored, PathGoals, Goals, Typed, Test, Shared) :-
    term_variables(Scope, Fixed),
    connected(PathGoals, Fixed, Goals, Context, _),
    append(Context, Goals, AllGoals),
    (   ( Fixed == [] ; Anchored == false )
    ->  true
    ;   once(( member(Variable, Fixed), contains_var(Variable, AllGoals) ))
    ),
    describe_test(Scope, AllGoals, [Literals, Number, Sense, Bound], Names),
    atom_string(Sense, SenseText),
    Test = [Literals, Number, SenseText, Bound],
    pairs_keys(Typed, Available),
    findall(Text,
            ( member(Name=Named, Names),
              has_variable(Available, Named),
              \+ has_variable(Fixed, Named),
              atom_string(Name, Text)
            ),
            Shared).

%   Goals are one instance of a mode, alone or followed by lookaheads that match it. Typed0 and
%   Typed are the Variable-Type pairs that are available before and after them.
extension(Theory, Patterns, Template, Typed0, Goals, Typed) :-
    instance(Patterns, Template, Typed0, First, Typed1),
    (   bias_declaration(Theory, max_lookahead(Depth), _)
    ->  true
    ;   Depth = 1
    ),
    looked_ahead(Depth, Theory, Patterns, First, Typed1, Goals, Typed).

looked_ahead(_, _, _, Goals, Typed, Goals, Typed).
looked_ahead(Depth, Theory, Patterns, First, Typed0, Goals, Typed) :-
    Depth > 0,
    (   bias_declaration(Theory, lookahead(Trigger, Template), _),
        triggered(Trigger, First),
        instance(Patterns, Template, Typed0, Next, Typed1)
    ;   bias_declaration(Theory, auto_lookahead(Trigger, Variables), _),
        triggered(Trigger, First),
        mode(Theory, Template, _, _),
        instance(Patterns, Template, Typed0, Next, Typed1),
        Next \== First,
        \+ \+ ( member(Variable, Variables), var(Variable), contains_var(Variable, Next) )
    ),
    Shallower is Depth - 1,
    looked_ahead(Shallower, Theory, Patterns, Next, Typed1, Rest, Typed),
    append(First, Rest, Goals).

%   The inequalities that a \ sign adds to Goals do not count.
triggered(Trigger, Goals) :-
    conjuncts(Trigger, TriggerGoals),
    ( Written = Goals ; exclude(subsumes_term(_ \== _), Goals, Written) ),
    subsumes_term(TriggerGoals, Written),
    !,
    TriggerGoals = Written.

%   Under follow_ups(true), a test may have two literals: one that introduces a variable, and a
%   second, perhaps negated, about that variable.
followed_up(Theory, Patterns, Typed0, Mode, [First, Last], Typed) :-
    once(( bias_declaration(Theory, follow_ups(Choice), _), Choice == true )),
    findall(Template-Limit, mode(Theory, Template, Limit, _), Modes),
    findall(Index-Template,
            ( nth0(Index, Modes, Template-null), Template \= (_, _), \+ wrapper(Template) ),
            Singles),
    pairs_keys(Typed0, Known),
    member(Mode-Opening, Singles),
    copy_term(Opening, Copy),
    instance(Patterns, Copy, Typed0, [First], Typed1),
    append(Typed0, [Pair|Pairs], Typed1),
    \+ repeats_variable(First),
    pairs_keys([Pair|Pairs], New),
    member(Other-Template, Singles),
    truth(binds_freely(Template), Free),
    instance(Patterns, Template, Typed1, [Second], Typed2),
    mentions_any(New, Second),
    \+ repeats_variable(Second),
    Second \== First,
    % No negation may link an arbitrary new object to a known one: that holds in any large world.
    truth(( mentions_any(Known, First) ; \+ mentions_any(Known, Second) ), MayNegate),
    (   Second = (A == B)
    ->  MayNegate == true,
        has_variable(New, A),
        Last-Typed = (A \== B)-Typed1
    ;   append(Typed0, AllNew, Typed2),
        AllNew \= [_, _, _|_],
        (   \+ ( Free == true, comes_sooner(Known, Other-Second, Mode-First), binds_freely(Opening) ),
            Last-Typed = Second-Typed2
        ;   MayNegate == true,
            Last-Typed = (\+ Second)-Typed1
        )
    ).

truth(Goal, Truth) :-
    ( \+ \+ Goal -> Truth = true ; Truth = false ).

binds_freely(Template) :-
    once(phrase(unmarked(Template, _), Marks)),
    \+ memberchk(_-(+), Marks).

%   Two literals could come in either order. The order that is kept starts with one that mentions
%   a Known variable, or else with the earlier mode.
comes_sooner(Known, Index-Literal, OtherIndex-Other) :-
    truth(\+ mentions_any(Known, Literal), Loose),
    truth(\+ mentions_any(Known, Other), OtherLoose),
    Loose-Index @< OtherLoose-OtherIndex.

mentions_any(Variables, Literal) :-
    compound(Literal),
    arg(_, Literal, Argument),
    has_variable(Variables, Argument),
    !.

repeats_variable(Literal) :-
    term_variables(Literal, Variables),
    term_singletons(Literal, Singles),
    \+ same_length(Variables, Singles).

instance(Patterns, Template, Typed0, Goals, Typed) :-
    phrase(unmarked(Template, Goal), Marks),
    conjuncts(Goal, Written),
    first_marks(Marks, Typed0, Variables, Signs),
    typed(Patterns, Written, Variables, Wanted),
    foldl(fill(Typed0), Signs, Wanted, New, []),
    append(Typed0, New, Typed),
    foldl(kept_apart(Typed), Signs, Wanted, Written, Goals).

%   A variable marked \ must differ from each earlier one that could have its type.
kept_apart(Typed, Sign, Variable-Type, Goals0, Goals) :-
    (   Sign == (\)
    ->  once(( append(Earlier, [Same-_|_], Typed), Same == Variable )),
        convlist(inequality(Variable-Type), Earlier, Inequalities),
        once(( append(Front, [Binder|Back], Goals0), contains_var(Variable, Binder) )),
        append([Front, [Binder], Inequalities, Back], Goals)
    ;   Goals = Goals0
    ).

inequality(Variable-Type, Other-OtherType, Variable \== Other) :-
    \+ Type \= OtherType.

first_marks([], _, [], []).
first_marks([Variable-Sign|Marks], Typed, Variables, Signs) :-
    pairs_keys(Typed, Known),
    (   has_variable(Known, Variable)
    ->  first_marks(Marks, Typed, Variables, Signs)
    ;   Variables-Signs = [Variable|MoreVariables]-[Sign|MoreSigns],
        first_marks(Marks, [Variable-_|Typed], MoreVariables, MoreSigns)
    ).

fill(Available, Sign, Variable-Type, New, New) :-
    memberchk(Sign, [+, +-]),
    member(Variable-Type, Available).
fill(_, Sign, Variable-Type, [Variable-Type|New], New) :-
    memberchk(Sign, [-, +-, \]).

%   Takes the signs off a template's variables, and picks one constant from each #[...]. A template
%   that starts with [Term] = #[...] picks a value for a term that the rest may use several times.
unmarked(Template, Goal) -->
    (   { \+ compound(Template) }
    ->  { Goal = Template }
    ;   { subsumes_term(([_] = #(_), _), Template) }
    ->  { Template = ([Term] = #(Values), Rest), member(Term, Values) },
        unmarked(Rest, Goal)
    ;   { Template = not(Inner) }
    ->  unmarked(\+ Inner, Goal)
    ;   { compound_name_arguments(Template, Name, Parts) },
        (   { wrapper(Template) }
        ->  foldl(unmarked, Parts, Plain)
        ;   % Within arithmetic, a minus negates.
            { memberchk(Name, [is, <, >, =<, >=, =:=, =\=]) -> Within = [+, +-] ; Within = [+, -, +-, \] },
            foldl(unmarked_argument([+, -, +-, \], Within), Parts, Plain)
        ),
        { compound_name_arguments(Goal, Name, Plain) }
    ).

%   Signs are those that may mark the argument, and Within those for the terms inside it.
unmarked_argument(Signs, Within, Argument, Plain) -->
    (   { \+ compound(Argument) }
    ->  { Plain = Argument }
    ;   { Argument =.. [Sign, Plain], var(Plain), memberchk(Sign, Signs) }
    ->  [Plain-Sign]
    ;   { Argument = #(Constants), is_list(Constants) }
    ->  { member(Plain, Constants) }
    ;   { compound_name_arguments(Argument, Name, Parts) },
        foldl(unmarked_argument(Within, Within), Parts, PlainParts),
        { compound_name_arguments(Plain, Name, PlainParts) }
    ).

wrapper((_, _)).
wrapper((_ ; _)).
wrapper(\+ _).
wrapper(not(_)).
wrapper(after(_)).
wrapper(chosen(Action)) :-
    compound(Action),
    \+ ( compound_name_arity(Action, Sign, 1), memberchk(Sign, [+, -, +-, #]) ).

literals(Goal, Literals) :-
    (   compound(Goal),
        wrapper(Goal)
    ->  Goal =.. [_|Parts],
        maplist(literals, Parts, Lists),
        append(Lists, Literals)
    ;   Literals = [Goal]
    ).

%   Pairs each variable with the type of the first typed place it fills; unbound if it has none.
%   A predicate with several type declarations gives a solution for each.
typed(Patterns, Goals, Variables, Typed) :-
    maplist(literals, Goals, Lists),
    append(Lists, Literals),
    foldl(typed_arguments(Patterns), Literals, Places, []),
    maplist(variable_type(Places), Variables, Typed).

typed_arguments(Patterns, Literal, Places, Rest) :-
    (   compound(Literal),
        compound_name_arguments(Literal, Name, Arguments),
        same_length(Arguments, Types),
        compound_name_arguments(Pattern, Name, Types),
        member(Declared, Patterns),
        copy_term(Declared, Pattern)
    *-> pairs_keys_values(Pairs, Arguments, Types),
        append(Pairs, Rest, Places)
    ;   Places = Rest
    ).

variable_type(Places, Variable, Variable-Type) :-
    ignore(( member(Argument-Type, Places), Argument == Variable )).
