def main() -> None:
    # BEGIN SECRET
    if input() != "INPUT_HEADER":
        raise SystemExit(1)
    # END SECRET
    input()
    a = list(map(int, input().split()))

    # The solution's code runs only after the input has been read.
    from maximum import maximum

    result = maximum(a)
    # BEGIN SECRET
    print("OUTPUT_HEADER")
    # END SECRET
    print(result)


main()
