variable "environment" {
  default = "staging"
}

locals {
  name = "shop-${var.environment}"
}

module "network" {
  source = "./modules/network"
  name   = local.name
}

module "database" {
  source  = "./modules/database"
  subnets = module.network.subnets
}

module "app" {
  source = "./modules/app"
  db_url = module.database.url
}

output "url" {
  value = module.app.url
}
