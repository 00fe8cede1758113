:- module(rrl_source,
          [ source_items/3,             % +Name, +Text, -Items
            source_term/4,              % +What, +Text, -Term, -Names
            term_text/3,                % +Term, +Names, -Text
            conjuncts/2,                % +Conjunction, -Goals
            conjunction/2               % +Goals, -Conjunction
          ]).

/** <module> Prolog text as data

Nothing that is read here is run.
*/

:- use_module(server).
:- autoload(library(apply), [foldl/4, maplist/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(modules), [in_temporary_module/3]).

%!  source_items(+Name, +Text, -Items) is det.
%
%   Items are the terms of a file's Text, each as item(Term, VariableNames, Name:Line). The
%   operators of the bias are known, and the file's own last as long as the file.

source_items(Name, Text, Items) :-
    in_temporary_module(Module,
                        rrl_source:declare_operators(Module),
                        rrl_source:text_items(Name, Text, Module, Items)).

declare_operators(Module) :-
    set_module(Module:base(system)),
    op(200, fy, Module:(+-)),
    op(200, fy, Module:(#)).

text_items(Name, Text, Module, Items) :-
    setup_call_cleanup(open_string(Text, In),
                       read_items(In, Name-Text, Module, Items),
                       close(In)).

read_items(In, Name-Text, Module, Items) :-
    catch(read_term(In, Term, [ module(Module),
                                variable_names(Names),
                                term_position(Position),
                                quasi_quotations(_)
                              ]),
          error(syntax_error(Cause), Context),
          bad_syntax(Name, Text, Cause, Context)),
    stream_position_data(line_count, Position, Line),
    deepest(Depth),
    check_parts(Term, Depth, Name:Line),
    (   Term == end_of_file
    ->  Items = []
    ;   subsumes_term((:- op(_, _, _)), Term)
    ->  declare_operator(Term, Module, Name:Line),
        read_items(In, Name-Text, Module, Items)
    ;   Items = [item(Term, Names, Name:Line)|Rest],
        library_operators(Term, Module),
        read_items(In, Name-Text, Module, Rest)
    ).

%   Compiling and writing a term use the C stack. rrl/logic/nesting.py has limited its brackets.
deepest(1000).

check_parts(Term, Left, Place) :-
    (   \+ compound(Term)
    ->  true
    ;   Left =:= 0
    ->  deepest(Depth),
        refuse("~w: a term is nested more than ~D deep", [Place, Depth])
    ;   compound_name_arity(Term, Functor, 0)
    ->  refuse("~w: write ~q with no brackets", [Place, Functor])
    ;   compound_name_arity(Term, [], _)
    ->  refuse("~w: [] is not a name", [Place])
    ;   Fewer is Left - 1,
        (   Term = [First|Rest]
        ->  check_parts(First, Fewer, Place),
            check_parts(Rest, Left, Place)
        ;   forall(arg(_, Term, Part), check_parts(Part, Fewer, Place))
        )
    ).

%   Only the list of a library's exports is read here. Loading it is for whoever trusts the file.
library_operators(Term, Module) :-
    (   subsumes_term((:- use_module(library(_))), Term),
        Term = (:- use_module(Library)),
        absolute_file_name(Library, File, [file_type(prolog), access(read), file_errors(fail)]),
        xref_public_list(File, File, [exports(Exports), silent(true)])
    ->  forall(member(op(Priority, Type, Name), Exports), op(Priority, Type, Module:Name))
    ;   true
    ).

declare_operator((:- op(Priority, Type, Operators)), Module, Place) :-
    catch(forall(( is_list(Operators) -> member(Name, Operators) ; Name = Operators ),
                 ( must_be(atom, Name), op(Priority, Type, Module:Name) )),
          Error,
          ( error_text(Error, Cause), refuse("~w: ~w", [Place, Cause]) )).

bad_syntax(Name, Text, Cause, Context) :-
    arg(2, Context, Line),
    split_string(Text, "\n", "", Lines),
    (   nth1(Line, Lines, LineText)
    ->  spelling_hint(LineText, Hint)
    ;   Hint = ""
    ),
    cause_text(Cause, CauseText),
    refuse("~w:~w: ~w~w", [Name, Line, CauseText, Hint]).

cause_text(Cause, Text) :-
    error_text(error(syntax_error(Cause), _), Message),
    string_lower(Message, Text).

%   The slides write WidCanyon(1,2), and people copy them.
spelling_hint(Text, Hint) :-
    split_string(Text, " \t,;:-+", "", Words),
    member(Word, Words),
    split_string(Word, "(", "", Parts),
    append(_, [Name, _|_], Parts),
    string_code(1, Name, First),
    code_type(First, upper),
    !,
    string_codes(Name, Codes),
    foldl(snake_case, Codes, [_|Snake], []),
    format(string(Hint), " (a predicate starts with a small letter: write ~s for ~w)",
           [Snake, Name]).
spelling_hint(_, "").

snake_case(Code, [0'_, Lower|Rest], Rest) :-
    code_type(Code, upper(Lower)),
    !.
snake_case(Code, [Code|Rest], Rest).

%!  source_term(+What, +Text, -Term, -Names) is det.
%
%   Text is one term, with or without its full stop.

source_term(What, Text, Term, Names) :-
    split_string(Text, "", " \t\n.", [Trimmed]),
    string_concat(Trimmed, "\n.", Closed),
    source_items(What, Closed, Items),
    (   Items = [item(Term, Names, _)]
    ->  true
    ;   refuse("~w: expected one term; join goals with commas", [What])
    ).

%!  term_text(+Term, +Names, -Text) is det.
%
%   Text reads back as Term, even as an argument. Variables that Names leaves out become `_`.

term_text(Term, Names, Text) :-
    term_variables(Term, Variables),
    foldl(name_or_blank(Names), Variables, AllNames, []),
    format(string(Text), "~W",
           [ Term,
             [quoted(true), variable_names(AllNames), priority(999), spacing(next_argument)]
           ]).

name_or_blank(Names, Variable, [Name=Variable|Rest], Rest) :-
    (   member(Name=Other, Names),
        Other == Variable
    ->  true
    ;   Name = '_'
    ).

%!  conjuncts(+Conjunction, -Goals) is det.
%!  conjunction(+Goals, -Conjunction) is det.
%
%   The empty conjunction is `true`.

conjuncts(Conjunction, Goals) :-
    phrase(conjunct(Conjunction), Goals).

conjunct(Goal) -->
    (   { var(Goal) }
    ->  [Goal]
    ;   { Goal = (First, Second) }
    ->  conjunct(First),
        conjunct(Second)
    ;   { Goal == true }
    ->  []
    ;   [Goal]
    ).

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).
