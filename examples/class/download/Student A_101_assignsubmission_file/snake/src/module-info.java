module snake {
}
